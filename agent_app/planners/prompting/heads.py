"""Logistic regression over an encoder's vector plus named features."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np


@dataclass(frozen=True)
class Head:
    classes: list[str]
    rows: dict[str, int]
    """The row of `weights` for each named feature. The vector's rows follow them."""
    weights: np.ndarray

    def probabilities(self, vector: np.ndarray, features: Sequence[str]) -> np.ndarray:
        rows = [self.rows[name] for name in set(features) if name in self.rows]
        scores = vector @ self.weights[len(self.rows) :] + self.weights[rows].sum(axis=0)
        odds = np.exp(scores - scores.max())
        return odds / odds.sum()

    def arrays(self, prefix: str) -> dict[str, np.ndarray]:
        parts = {"classes": self.classes, "rows": list(self.rows), "weights": self.weights}
        return {f"{prefix}_{name}": np.asarray(part) for name, part in parts.items()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray], prefix: str) -> "Head":
        rows = {name: row for row, name in enumerate(arrays[f"{prefix}_rows"].tolist())}
        return cls(arrays[f"{prefix}_classes"].tolist(), rows, arrays[f"{prefix}_weights"])


def fit_head(vectors: np.ndarray, features: Sequence[Sequence[str]], labels: Sequence[str], penalty: float) -> Head:
    """Dense and sparse parts stay apart, which is several times faster than a library fit on one sparse matrix."""
    import scipy.sparse
    import torch

    classes = sorted(set(labels))
    rows = {name: row for row, name in enumerate(sorted({name for names in features for name in names}))}
    columns = [sorted({rows[name] for name in names}) for names in features]
    starts = np.cumsum([0, *map(len, columns)])
    sparse = scipy.sparse.csr_array((np.ones(starts[-1], np.float32), np.concatenate(columns), starts))
    dense = torch.from_numpy(vectors)
    targets = torch.eye(len(classes))[[classes.index(label) for label in labels]]
    weights = torch.zeros(len(rows) + dense.shape[1], len(classes))

    def loss_and_gradient() -> torch.Tensor:
        scores = dense @ weights[len(rows) :] + torch.from_numpy(sparse @ weights[: len(rows)].numpy())
        error = scores.softmax(dim=1) - targets
        weights.grad = torch.cat([torch.from_numpy(sparse.T @ error.numpy()), dense.T @ error]) + penalty * weights
        return penalty / 2 * weights.square().sum() - (scores.log_softmax(dim=1) * targets).sum()

    optimiser = torch.optim.LBFGS([weights], max_iter=120, history_size=10, line_search_fn="strong_wolfe")
    optimiser.step(loss_and_gradient)
    return Head(classes, rows, weights.numpy())
