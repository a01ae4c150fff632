"""Property tests: draw cases until a law fails, and shrink that case until the bug shows."""

from random import Random

import pyclf
from pyclf.chapters import laws
from pyclf.chapters.baseline import Classes
from pyclf.maths.functions import sigmoid
from pyclf.maths.matrix import Matrix, Vector

print("law                code             first failure, and after shrinking")


def test(law: laws.Law, code: object, name: str) -> None:
    random = Random(0)
    cases = [laws.draw(random) for _ in range(200)]
    failures = [case for case in cases if not laws.holds(law, code, case)]
    result = f"{failures[0]} -> {laws.shrink(law, code, failures[0])}" if failures else "none"
    print(f"{law.__name__:17}  {name:15}  {result}")


def estimators_class(X: Matrix, y: Classes, x: Vector) -> int:
    """The estimator's answer. Rows that tie in distance share the vote."""
    if len(set(y)) == 1:  # the estimator refuses to learn from one class
        return y[0]
    return int(pyclf.KNeighborsClassifier(1).fit(X, y).predict([x])[0])


test(laws.is_a_probability, laws.obvious_sigmoid, "obvious_sigmoid")
test(laws.is_a_probability, sigmoid, "sigmoid")
test(laws.ignores_the_order, laws.nearest_class, "nearest_class")
test(laws.ignores_the_order, estimators_class, "the estimator")

# A law can find only what is drawn. How often does a case of 8 numbers show the tie?
print("\nnumbers up to  cases that fail")
random, found = Random(0), []
for limit in (1, 2, 3, 5, 10, 20, 30, 50, 75, 100):
    cases = [[random.randint(-limit, limit) for _ in range(8)] for _ in range(2000)]
    failed = [not laws.holds(laws.ignores_the_order, laws.nearest_class, case) for case in cases]
    found.append((limit, sum(failed) / len(cases)))
    print(f"{limit:13}  {found[-1][1]:15.1%}")

# Shrinking the overflow, one step at a time.
case = [512, -847, 90, -733, 8, 301]
sizes = [(0, sum([abs(v) for v in case]))]
while True:
    failures = [
        other
        for other in laws.simpler(case)
        if not laws.holds(laws.is_a_probability, laws.obvious_sigmoid, other)
    ]
    if not failures:
        break
    case = failures[0]
    sizes.append((len(sizes), sum([abs(v) for v in case])))
print(f"\nSix numbers shrink to {case} in {len(sizes) - 1} steps.")

pyclf.side_by_side(
    pyclf.plot_curves(
        {"the case": sizes}, title="Shrinking to [-710]", x="step", y="sum of the numbers' sizes"
    ),
    pyclf.plot_curves(
        {"8 numbers": found},
        title="Small numbers find the tie",
        x="largest number that can be drawn",
        y="fraction of cases that fail",
    ),
).save("laws.svg")
print("\nWrote laws.svg")
