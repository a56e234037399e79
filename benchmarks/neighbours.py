"""Nearest neighbours: fit, then predict."""

import faiss
import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from twinceptron import KNNClassifier

from .harness import draw, drawn_shapes, heading, race


def fit_and_predict(rows, queries, columns, k=5):
    x, y = draw(rows + queries, columns, noise=0.1)
    x, y, new = x[:rows], y[:rows], x[rows:]

    def with_faiss():
        index = faiss.IndexFlatL2(columns)
        index.add(x.astype(np.float32))
        return y[index.search(new.astype(np.float32), 5)[1]].sum(axis=1) > 2

    def ours():
        return KNNClassifier(k=k, standardize=False).fit(x, y).predict(new)

    def agreeing(share):
        return lambda ours, theirs: all(np.mean(ours == one) >= share for one in theirs.values())

    work = f"{rows:,} × {columns}, {queries:,} queries, k = {k}"
    peer = {"scikit-learn": lambda: KNeighborsClassifier(k, n_jobs=2).fit(x, y).predict(new)}
    race(work, ours, peer, 2, agreeing(1))
    if k == 5 and columns >= 10 and rows > 1000:
        race(work, ours, {"faiss": with_faiss}, 1.5, agreeing(0.999))  # it rounds to float32


def main():
    heading("Python nearest neighbours, fit and predict")
    for columns in (2, 10, 64):
        fit_and_predict(50_000, 10_000, columns)
    fit_and_predict(500, 100, 10)
    for rows, columns in drawn_shapes(2, 600_000, (3, 100)):
        fit_and_predict(rows, 3000, columns)
    for rows, columns in [(10_000, 3), *drawn_shapes(2, 1_000_000, (3, 30))]:
        for k in (1, 51, 249):
            fit_and_predict(rows, 3000, columns, k)
