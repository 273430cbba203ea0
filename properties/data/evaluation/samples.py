"""A labelled sample as sets of strings, and whether a language agrees with it."""

from typing import Any

from lfl.evaluator.evaluator import Evaluator
from lfl.evaluator.findings import Finding, finding
from lfl.evaluator.handlers import Handlers
from lfl.evaluator.values import Text, ordered
from lfl.kernel.data.samples import Sample
from lfl.kernel.limits import check_deadline
from lfl.languages.words import Word

HANDLERS = Handlers()


@HANDLERS.operation("as_set", Sample)
@HANDLERS.operation("positives", Sample)
def positives(evaluator: Evaluator, sample: Sample) -> frozenset[Word]:
    return sample.positive


@HANDLERS.operation("negatives", Sample)
def negatives(evaluator: Evaluator, sample: Sample) -> frozenset[Word]:
    return sample.negative


@HANDLERS.operation("positive_text", Sample)
def positive_text(evaluator: Evaluator, sample: Sample) -> Text:
    return Text(word for word, label in sample.rows if label)


@HANDLERS.operation("agrees", object, Sample)
def agrees(evaluator: Evaluator, language: Any, sample: Sample) -> Finding:
    language = evaluator.as_set(language)
    for word in ordered(sample.positive | sample.negative, evaluator.alphabet):
        check_deadline()
        if evaluator.contains(language, word):
            if word in sample.negative:
                return finding(False, "mislabelled", "{word} is in the language, but is labelled out", word=word)
        elif word in sample.positive:
            return finding(False, "mislabelled", "{word} is labelled in, but is not in the language", word=word)
    counts = {"positive": len(sample.positive), "negative": len(sample.negative)}
    return finding(True, "sample", "checked on {positive} positive and {negative} negative strings", **counts)
