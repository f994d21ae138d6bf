"""What a reader does on the page."""


def choose(page, files):
    given = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.locator("input[multiple]").set_input_files(given)
