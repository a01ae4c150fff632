"""Which features matter, and how sure is that? With no penalty, the Hessian tells."""

import pyclf

table = pyclf.load_dataset("penguins")
whole = [i for i, row in enumerate(table) if None not in row]
X, y = table.take(whole).split_target("sex")
X = X.select(["species", "bill_depth_mm", "flipper_length_mm"])

regression = pyclf.LogisticRegression(alpha=0)
pyclf.make_pipeline(pyclf.OneHotEncoder(), regression).fit(X, y)
print(regression.summary())
