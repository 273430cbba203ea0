"""Kanazawa's learner and the minimalist chart, in CPU seconds: python -m benchmarks.beyond_context_free"""

import random

from benchmarks.probability import timed
from lfl.claims.blocks import minimalist
from lfl.classes.families import Family
from lfl.languages.categorial.categories import Application, Structure
from lfl.languages.multiple import chart, enumeration
from lfl.learners.kanazawa import Kanazawa

QUESTIONS = """start C; Ada :: D; what :: D -wh; reads :: =D =D V; knows :: =C =D V; eps :: =V C; eps :: =V +wh C"""
THREE = """start S; c :: C -c; b :: =C B -b; a :: =B A -a; c :: =A +c C -c; b :: =C +b B -b; a :: =B +a A -a
eps :: =A +c +b +a S"""


def sentence(rng: random.Random) -> Structure:
    def phrase() -> Structure:
        noun: Structure = f"noun{rng.randrange(300)}"
        for _ in range(rng.randrange(4)):
            noun = Application(f"adjective{rng.randrange(100)}", noun, True)
        return Application(f"article{rng.randrange(5)}", noun, True)

    return Application(Application(f"verb{rng.randrange(100)}", phrase(), True), phrase(), False)


if __name__ == "__main__":
    rng = random.Random(1)
    learner = Kanazawa(Family("Rigid", (), ()))
    for size in (1_000, 10_000):
        text = [sentence(rng) for _ in range(size)]
        print(f"Kanazawa's learner on {size:,} structures: {timed(lambda text=text: learner(text))[0]:.2f} s")
    three = minimalist.read(THREE, 0, ("a", "b", "c")).multiple
    questions = minimalist.read(QUESTIONS, 0, ("Ada", "what", "reads", "knows")).multiple
    for grammar, word in [
        (three, tuple("a" * 30 + "b" * 30 + "c" * 30)),
        (questions, ("what", *["Ada", "knows"] * 50, "Ada", "reads")),
    ]:
        seconds, accepted = timed(lambda grammar=grammar, word=word: chart.accepts(grammar, word))
        print(f"minimalist membership of {len(word)} symbols ({accepted}): {seconds:.2f} s")
    print(f"a^n b^n c^n listed up to length 300: {timed(lambda: enumeration.words_up_to(three, 300))[0]:.2f} s")
