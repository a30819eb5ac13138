"""kNN by PyTorch: a float32 matrix product in blocks of queries, then topk."""

import numpy as np
import torch
from protocol import Array, Cell, Stopwatch, serve

# The scores of a block take as much memory as nearbench's default scratch budget.
BLOCK_SCORES = 1 << 29


def search(cell: Cell, resident: bool, watch: Stopwatch) -> list[Array]:
    device = torch.device("cuda", cell.device)
    data, queries = (torch.from_numpy(rows) for rows in cell.points())
    if resident:
        data, queries = data.to(device), queries.to(device)
    torch.cuda.synchronize(device)
    with watch.time("build"):
        data = data.to(device)
        norms = data.square().sum(dim=1)
        torch.cuda.synchronize(device)
    with watch.time("query"):
        blocks = [
            torch.addmm(norms, block, data.T, alpha=-2).topk(cell.k, largest=False)
            for block in queries.to(device).split(max(1, BLOCK_SCORES // len(data)))
        ]
        found = [torch.cat(parts) for parts in zip(*blocks, strict=True)]
        _, ids = found if resident else (part.cpu() for part in found)
        torch.cuda.synchronize(device)
    return [ids.cpu().numpy().astype(np.int32)]


if __name__ == "__main__":
    serve(search)
