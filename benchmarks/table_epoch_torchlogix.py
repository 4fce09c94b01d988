"""Print the median time of a torchlogix epoch. table_epoch.py runs this in another Python."""

import sys
import time

import numpy as np
import torch
from torchlogix.layers import GroupSum, LogicDense

path, threads, epochs = sys.argv[1:]
torch.set_num_threads(int(threads))
data = np.load(path)
x, y = torch.tensor(data["x"]).float().contiguous(), torch.tensor(data["y"]).long()
layers = [LogicDense(inputs, 256) for inputs in (x.shape[1], 256, 256, 256, 256)]
model = torch.nn.Sequential(*layers, GroupSum(2, tau=4))
optimiser = torch.optim.Adam(model.parameters(), lr=0.01)
times = []
for _ in range(1 + int(epochs)):
    start = time.perf_counter()
    for rows in torch.randperm(len(x)).split(100):
        optimiser.zero_grad()
        torch.nn.functional.cross_entropy(model(x[rows]), y[rows]).backward()
        optimiser.step()
    times.append(time.perf_counter() - start)
print(np.median(times[1:]))
