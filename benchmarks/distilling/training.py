"""The narrow perceptrons learn one by one from the wide ones, then together from the characters."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from benchmarks.distilling.differentiable import Known, Tensor, evaluate, fix_shape
from benchmarks.distilling.lines import Sample
from liasse.reading.ocr import alphabets, graphs, networks
from liasse.reading.ocr.distilled import Perceptron, perceptrons_of

_SHARE_KEPT = 0.5
_BATCH = 8
_FIRST_SAMPLES, _FIRST_STEPS, _FIRST_BATCH = 800, 1200, 512
_FIRST_RATE, _RATE = 0.04, 0.003  # As shares of the weights' size.
_LONGEST_GRADIENT = 1
_WEIGHT_OF_FEATURES = 0.5


class Student(nn.Module):  # type: ignore[misc]
    """A narrow perceptron, over the last axis."""

    def __init__(self, sources: Tensor, targets: Tensor, width: int) -> None:
        super().__init__()
        self.first = nn.Linear(sources.shape[-1], width)
        self.second = nn.Linear(width, targets.shape[-1])
        self.mean = sources.mean(0)
        # It learns beside the noise of the 8 bits in which it will count.
        self.step = float(sources.max() - sources.min()) / 255

    def forward(self, values: Tensor) -> Tensor:
        noisy = values + (torch.rand_like(values) - 0.5) * self.step - self.mean
        return self.second(self.first(noisy).relu())

    def weights(self) -> dict[str, Tensor]:
        return {**self.state_dict(), "first.bias": self.first.bias - self.first.weight @ self.mean}


def train(samples: list[Sample]) -> dict[str, Any]:
    torch.manual_seed(0)
    model, _ = graphs.recogniser()
    fix_shape(model, [_BATCH, 1, *samples[0].pixels.shape])
    students = _taught_one_by_one(model, samples[:_FIRST_SAMPLES])
    _teach_together(model, students, samples)
    return {
        f"{index}.{name}": weights.detach().numpy().astype(np.float16)
        for index, student in enumerate(students)
        for name, weights in student.weights().items()
    }


def _shown(model: Any, samples: list[Sample]) -> Known:
    images = np.concatenate([networks.as_input(each.pixels) for each in samples])
    return {model.get_parameters()[0].output(0): torch.from_numpy(images)}


def _through(place: Perceptron, student: Student, source: Tensor) -> Known:
    """The source too, since it may be added to the result."""
    return {place.source: source, place.result: student(source.movedim(1, -1)).movedim(-1, 1)}


def _taught_one_by_one(model: Any, samples: list[Sample]) -> list[Student]:
    """Each also learns to make up for the errors of those before it."""
    by_teacher = by_student = _shown(model, samples)
    students = []
    for place in perceptrons_of(model):
        original, source = (evaluate(place.source, each) for each in (by_teacher, by_student))
        target = evaluate(place.result, {place.source: original})
        by_teacher = {place.source: original, place.result: target}
        if (total := graphs.reader_of(place.result.get_node())).get_type_name() == "Add":
            # The student's own source will be added, so it must supply the difference too.
            target = evaluate(total.output(0), {**by_teacher, place.source: original - source})
        rows = (each.movedim(1, -1).flatten(0, -2) for each in (source, target))
        students.append(_imitation(place, *rows))
        with torch.no_grad():
            by_student = _through(place, students[-1], source)
    return students


def _imitation(place: Perceptron, sources: Tensor, targets: Tensor) -> Student:
    weights = torch.from_numpy(graphs.weights_of(place.first_layer)[:, :, 0, 0])
    biases = torch.from_numpy(graphs.biases_of(place.first_layer))
    student = Student(sources, targets, round(len(weights) * _SHARE_KEPT))
    some, spread = torch.randint(len(sources), (60_000,)), targets.std(0) + 0.3 * targets.std()
    hidden, wanted = (sources[some] @ weights.T + biases).relu(), targets[some]
    kept, mixture = _most_useful(hidden - hidden.mean(0), wanted, student.first.out_features)
    student.load_state_dict(
        {
            "first.weight": weights[kept],
            "first.bias": biases[kept] + weights[kept] @ student.mean,
            "second.weight": mixture.T,
            "second.bias": wanted.mean(0) - hidden.mean(0)[kept] @ mixture,
        }
    )

    def loss(_: int) -> Tensor:
        batch = torch.randint(len(sources), (_FIRST_BATCH,))
        return ((student(sources[batch]) - targets[batch]) / spread).square().mean()

    _minimise(loss, student.parameters(), _FIRST_RATE, _FIRST_STEPS)
    return student


def _most_useful(hidden: Tensor, wanted: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """The channels that are left, and their least-squares mixture, once the least missed go."""
    products = (hidden.T @ hidden).double()
    inverse = (products + torch.eye(len(products)) * 1e-4 * products.diagonal().mean()).inverse()
    mixture, kept = inverse @ (hidden.T @ wanted).double(), torch.ones(len(products), dtype=bool)
    while kept.sum() > count:
        least = torch.where(kept, mixture.square().sum(1) / inverse.diagonal(), torch.inf).argmin()
        shares = inverse[:, least, None] / inverse[least, least]
        mixture, inverse = mixture - shares * mixture[least], inverse - shares * inverse[least]
        kept[least] = False
    return kept, mixture[kept].float()


def _teach_together(model: Any, students: list[Student], samples: list[Sample]) -> None:
    places, alphabet = perceptrons_of(model), alphabets.latin_alphabet()
    weights, biases = torch.from_numpy(alphabet.weights), torch.from_numpy(alphabet.biases)

    def chances(features: Tensor) -> Tensor:
        return (features.mT @ weights + biases).log_softmax(-1)

    def loss(step: int) -> Tensor:
        batch = samples[step * _BATCH : (step + 1) * _BATCH]
        known = _shown(model, batch)
        for place, student in zip(places, students, strict=True):
            known = _through(place, student, evaluate(place.source, known))
        found = evaluate(model.get_result().input_value(0), known)
        wanted = torch.from_numpy(np.stack([each.features for each in batch]))
        distance = (found - wanted).square().mean() / wanted.var()
        return _misreading(chances(found), chances(wanted)) + _WEIGHT_OF_FEATURES * distance

    _minimise(loss, nn.ModuleList(students).parameters(), _RATE, len(samples) // _BATCH)


def _misreading(found: Tensor, wanted: Tensor) -> Tensor:
    """Of the teacher's text, wherever each character is named.

    Held to the teacher's very columns, a student hesitates between two and names it in neither.
    """
    columns = (line.unique_consecutive() for line in wanted.argmax(-1))
    texts = [line[line > 0] for line in columns]
    widths, lengths = [found.shape[1]] * len(found), list(map(len, texts))
    return functional.ctc_loss(found.transpose(0, 1), torch.cat(texts), widths, lengths)


def _minimise(
    loss: Callable[[int], Tensor], parameters: Iterable[Tensor], rate: float, steps: int
) -> None:
    parameters = list(parameters)
    groups = [{"params": each, "lr": rate * float(each.detach().std())} for each in parameters]
    optimiser = torch.optim.Adam(groups, betas=(0.9, 0.99))
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min(1, (step + 1) / 100) * (1 - step / steps)
    )
    recent = []
    for step in range(steps):
        optimiser.zero_grad()
        (error := loss(step)).backward()
        nn.utils.clip_grad_norm_(parameters, _LONGEST_GRADIENT)
        optimiser.step()
        schedule.step()
        recent.append(float(error.detach()))
        if (step + 1) % 400 == 0:
            print(f"step {step + 1} of {steps}: loss {np.mean(recent[-400:]):.4f}", flush=True)
