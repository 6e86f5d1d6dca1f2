"""Fit a small neural network, and return its layers as plain arrays."""

import warnings

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from polarize.core.arrays import Floats

Layers = tuple[tuple[Floats, ...], tuple[Floats, ...]]  # the weights, and the biases
LEARNING_RATES = (3e-3, 1e-3, 3e-4, 5e-5)


def fitted(
    inputs: Floats, targets: Floats, importance: Floats, epochs: int, **settings: object
) -> Layers:
    """The scaling of the inputs is folded into the first layer."""
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0)
    scaled = np.float32((inputs - mean) / spread)
    network = MLPRegressor(batch_size=512, warm_start=True, tol=0, n_iter_no_change=99, **settings)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        for rate in LEARNING_RATES:
            network.set_params(learning_rate_init=rate, max_iter=epochs // len(LEARNING_RATES))
            network.fit(scaled, np.float32(targets), np.float32(importance / importance.mean()))
    (first, *weights), (bias, *biases) = network.coefs_, network.intercepts_
    first = np.float32(first / spread[:, None])
    return (first, *weights), (np.float32(bias - mean @ first), *biases)
