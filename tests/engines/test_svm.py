"""The laws of `engines/svm.py`."""

from functools import partial

from hypothesis import given
from hypothesis import strategies as st
from strategies import training_sets
from support import close, small_ints, vectors

from pyclf.chapters import smo as smo_chapter
from pyclf.chapters import svm as chapter
from pyclf.engines import kernels, smo, svm
from pyclf.maths.kernels import rbf
from pyclf.maths.matrix import dot


def learn(X, y, kernel):
    def solver(rows, signs, C):
        return smo.solve_dual(rows, signs, kernel, C, tol=1e-9)[0]

    support, machines = svm.learn_machines(X, y, [1] * len(y), solver)
    return svm.Model(kernel, [X[i] for i in support], machines, max(y) + 1)


@given(training_sets(small_ints, classes=4), vectors(2))
def test_the_engine_has_the_machines_and_the_votes_of_the_usual_svm(rows, x):
    model, plain = learn(*rows, partial(kernels.rbf, 1)), smo_chapter.learn(*rows, rbf)
    f = [chapter.decision(machine, x) for machine in plain.machines]
    assert close(svm.decisions(model, x), f, 1e-2)
    if min(map(abs, f)) > 1e-2:  # or the tolerance may decide a vote
        assert close(
            svm.scores(model, x), chapter.scores(plain, x), 1e-2 if model.m == 2 else 1 / 3
        )


@given(st.lists(vectors(2, small_ints), min_size=2, max_size=3), vectors(2))
def test_on_mirror_images_the_intercept_is_0_and_the_engine_is_the_chapter(rows, x):
    X, y = rows + [[-a, -b] for a, b in rows], [0] * len(rows) + [1] * len(rows)
    expected = chapter.scores(chapter.learn(X, y, rbf, epochs=300), x)
    assert close(svm.scores(learn(X, y, partial(kernels.rbf, 1)), x), expected, 1e-4)


@given(training_sets(small_ints, classes=2), vectors(2))
def test_with_the_linear_kernel_the_weights_give_the_decision(rows, x):
    model = learn(*rows, kernels.linear)
    [(_, a, b)] = model.machines
    assert close([dot(svm.primal_weights(a, model.vectors), x) + b], svm.decisions(model, x))
