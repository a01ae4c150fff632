"""The book's algorithms for real data: weights, missing values, ties, rounding and speed.

The estimators run on these, and an export copies them. Each file opens with what it adds to the
chapter of its name, and imports that chapter's equations wherever their form allows. A law in
`tests/engines/` holds the two equal on the chapter's own kind of input.

A number such as (1) names an equation of the chapter, and a letter such as (a) one of the engine.
As in the book, X holds n rows of d features, and y their classes, numbered from 0 to m - 1. The
index of a row is i, that of a column j, and that of a class c.
"""
