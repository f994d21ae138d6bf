# From the top of the checkout: docker build -f deploy/Dockerfile .
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install -y --no-install-recommends tesseract-ocr tesseract-ocr-fra tesseract-ocr-eng \
        tesseract-ocr-deu fonts-liberation \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY service /src/service
COPY frontend /src/frontend
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[celery]' \
    && useradd --system liasse \
    && install -d -o liasse -m 0700 /data

USER liasse
ENV LIASSE_DATA_DIR=/data LIASSE_HOST=0.0.0.0
VOLUME /data
EXPOSE 3001
ENTRYPOINT ["liasse"]
CMD ["serve"]
