"""A network with one ReLU layer, for the same batches and epochs as scikit-learn."""

from importlib.util import find_spec

from sklearn.neural_network import MLPClassifier as TheirClassifier

from twinceptron import MLPClassifier

from .harness import draw, drawn_shapes, heading, race


def fit(rows, columns, classes, hidden, batch, epochs, target):
    x, y = draw(rows, columns, classes)
    work = f"{rows:,} rows, {columns}-{hidden}-{classes}, batch {batch}, {epochs} epochs"
    for optimizer, rate in [("sgd", 0.01), ("adam", 0.001)]:
        ours = MLPClassifier(
            hidden=hidden,
            optimizer=optimizer,
            learning_rate=rate,
            batch_size=batch,
            max_epochs=epochs,
            standardize=False,
        )
        theirs = TheirClassifier(
            (hidden,),
            solver=optimizer,
            learning_rate_init=rate,
            batch_size=batch,
            max_iter=epochs,
            n_iter_no_change=epochs,
            nesterovs_momentum=False,
            random_state=0,
        )
        race(
            f"{work}, {optimizer}",
            lambda ours=ours: ours.fit(x, y),
            {"scikit-learn": lambda theirs=theirs: theirs.fit(x, y)},
            target,
            lambda model, peers: model.score(x, y) > peers["scikit-learn"].score(x, y) - 0.03,
        )


def against_pytorch(rows, columns, classes, hidden, batch, epochs):
    import torch  # which is large, so `make bench` does not install it

    x, y = draw(rows, columns, classes)
    inputs, labels = torch.tensor(x, dtype=torch.float32), torch.tensor(y)

    def theirs():
        layers = torch.nn.Linear(columns, hidden), torch.nn.ReLU(), torch.nn.Linear(hidden, classes)
        network = torch.nn.Sequential(*layers)
        adam = torch.optim.Adam(network.parameters(), fused=True)
        for _ in range(epochs):
            for some in torch.randperm(rows).split(batch):
                adam.zero_grad()
                torch.nn.functional.cross_entropy(network(inputs[some]), labels[some]).backward()
                adam.step()
        return network

    ours = MLPClassifier(hidden=hidden, batch_size=batch, max_epochs=epochs, standardize=False)
    race(
        f"{rows:,} rows, {columns}-{hidden}-{classes}, batch {batch}, {epochs} epochs, adam",
        lambda: ours.fit(x, y),
        {"PyTorch, float32": theirs},
        1,
        lambda model, peers: (
            model.score(x, y)
            > (peers["PyTorch, float32"](inputs).argmax(1) == labels).float().mean() - 0.1
        ),
    )


def main():
    heading("Python network")
    fit(104, 13, 2, 96, 16, 300, target=10)
    fit(20_000, 20, 2, 100, 200, 10, target=4)
    fit(10_000, 784, 10, 256, 128, 2, target=1.5)
    for rows, columns in drawn_shapes(1, 500_000, (5, 200)):
        fit(rows, columns, 10, 64, 64, 5, target=2)
    if find_spec("torch"):
        against_pytorch(10_000, 784, 10, 256, 128, 2)
