"""kNN by PyTorch: a matrix product in blocks of queries, then topk."""

import numpy as np
import torch
from nearbench_protocol import Array

# A block's float32 scores take as much memory as nearbench's default scratch budget.
BLOCK_SCORES = 1 << 29


class BruteForce:
    library = f"PyTorch {torch.__version__}"
    backends = ("cuda",)

    def __init__(self, _metric: str, device: int) -> None:
        self.device = torch.device("cuda", device)
        torch.cuda.synchronize(self.device)

    def to_device(self, points: Array) -> torch.Tensor:
        placed = torch.as_tensor(points, device=self.device)
        torch.cuda.synchronize(self.device)
        return placed

    def fit(self, data: Array | torch.Tensor) -> None:
        self.data = torch.as_tensor(data, device=self.device)
        self.norms = self.data.square().sum(dim=1)
        torch.cuda.synchronize(self.device)

    def batch_query(self, queries: Array | torch.Tensor, k: int) -> None:
        placed = torch.as_tensor(queries, device=self.device)
        blocks = [
            torch.addmm(self.norms, block, self.data.T, alpha=-2).topk(k, largest=False)
            for block in placed.split(max(1, BLOCK_SCORES // len(self.data)))
        ]
        self.found = [torch.cat(parts) for parts in zip(*blocks, strict=True)]
        torch.cuda.synchronize(self.device)

    def get_batch_results(self) -> Array:
        _, ids = (part.cpu() for part in self.found)
        return np.asarray(ids)

    def get_memory_usage(self) -> float:
        return float(torch.cuda.memory_allocated(self.device)) / 1024


class Float32(BruteForce):
    name = "pytorch"


class Float16(BruteForce):
    """Uses the tensor cores. Centring the points keeps more of float16's few digits."""

    name = "pytorch-half"

    def fit(self, data: Array | torch.Tensor) -> None:
        placed = torch.as_tensor(data, device=self.device)
        self.centre = placed.mean(dim=0)
        super().fit((placed - self.centre).half())

    def batch_query(self, queries: Array | torch.Tensor, k: int) -> None:
        placed = torch.as_tensor(queries, device=self.device)
        super().batch_query((placed - self.centre).half(), k)
