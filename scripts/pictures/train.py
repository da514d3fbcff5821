"""Makes the weights of the net that finds cards in a picture, from generated tables alone.

pip install ".[train]"
python -m scripts.pictures.train
"""

import argparse
import struct
import time
from collections import deque
from collections.abc import Iterator
from functools import cache, partial
from itertools import count, islice
from multiprocessing import Pool
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from scripts.pictures import fonts, tiles
from scripts.pictures.art import Art
from scripts.pictures.dice import Dice
from scripts.pictures.tiles import CARD, DX, INSET, RANK, SIZE, SLOT, SUIT, UNCOVERED, WIDE, Tile

WEIGHTS = Path(__file__).parents[2] / "solver/fcsolve/formats/pictures/weights.bin"
SEED, STEPS, BATCH, FRESH, CORES = 1, 30000, 8, 4, 2
# Channels in and out, side, stride, and spacing down and across. A layer of stride 1 adds to its input.
# The last ones reach far across, as a suit may be at the other corner of the card.
LAYERS = [
    (3, 16, 4, 2, 1, 1),
    (16, 32, 4, 2, 1, 1),
    (32, 32, 3, 1, 1, 1),
    (32, 32, 3, 1, 1, 1),
    (32, 80, 4, 2, 1, 1),
    (80, 80, 3, 1, 1, 1),
    (80, 80, 3, 1, 1, 3),
    (80, 80, 3, 1, 2, 6),
]
OUTPUTS = 32  # the planes of a target up to RANK, then 13 ranks and 4 suits; the rest fills the kernel's vectors
RANKS, SUITS = slice(RANK, RANK + 13), slice(RANK + 13, RANK + 17)


def build() -> nn.ModuleList:
    net = nn.ModuleList()
    for before, after, side, stride, *spacing in LAYERS:
        convolution = nn.Conv2d(before, after, side, stride, tuple(spacing), tuple(spacing), bias=False)
        net.append(nn.Sequential(convolution, nn.BatchNorm2d(after), nn.ReLU(inplace=True)))
    net.append(nn.Conv2d(LAYERS[-1][1], OUTPUTS, 1))
    net[-1].bias.data[[CARD, SLOT]] = -4
    return net.to(memory_format=torch.channels_last)


def answer(net: nn.ModuleList, pixels: torch.Tensor) -> torch.Tensor:
    planes = pixels.permute(0, 3, 1, 2)
    for layer, (_, _, _, stride, _, _) in zip(net, LAYERS, strict=False):
        planes = planes + layer(planes) if stride == 1 else layer(planes)
    return net[-1](planes).permute(0, 2, 3, 1)


def losses(said: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
    """Of finding, measuring, ranks and suits."""
    kinds = target[..., :DX]
    cards, either = kinds[..., CARD] > 0, (kinds > 0).any(-1)
    binary = functional.binary_cross_entropy_with_logits
    finding = binary(said[..., :DX], kinds.clamp(min=0), (kinds >= 0).float(), reduction="sum")
    of_cards, truth = said[cards], target[cards]
    finding += 0.4 * binary(of_cards[:, UNCOVERED], truth[:, UNCOVERED], reduction="sum")
    errors = functional.smooth_l1_loss(said[either][:, :RANK], target[either][:, :RANK], beta=0.1, reduction="none")
    measuring = errors[:, DX:SIZE].sum() + errors[:, WIDE].sum() + errors[cards[either]][:, [SIZE, INSET]].sum() * 1.5
    ranks, suits = (
        functional.cross_entropy(of_cards[:, outputs], truth[:, plane].long(), reduction="sum", label_smoothing=0.004)
        for outputs, plane in ((RANKS, RANK), (SUITS, SUIT))
    )
    return torch.stack([0.7 * finding, 0.5 * measuring, ranks, 1.5 * suits]) / cards.sum().clamp(min=90)


def orthogonal(step: torch.Tensor) -> torch.Tensor:
    """Keller Jordan's Muon: a step that is as large in every direction, by Newton-Schulz iteration."""
    matrix = step.reshape(len(step), -1)
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * square @ square - 4.775 * square) @ matrix
    return matrix.view(step.shape)


@cache
def _art(folder: Path) -> Art:
    return Art(Dice(SEED), folder)


def _tile(folder: Path, number: int) -> Tile:
    return tiles.tile(Dice(f"tile {SEED} {number}"), _art(folder))


def drawn(folder: Path) -> Iterator[Tile]:
    """Drawing and learning take turns, each on all the cores."""
    _art(folder)  # says which fonts are missing
    with Pool(CORES) as pool:
        for first in count(step=400):
            yield from pool.map(partial(_tile, folder), range(first, first + 400), chunksize=10)


def train(supply: Iterator[Tile], steps: int) -> nn.ModuleList:
    # Each tile is used about twice, which saves drawing.
    dice, recent = Dice(SEED), deque(islice(supply, BATCH), maxlen=6000)
    net, started = build(), time.monotonic()
    momenta = {layer[0].weight: torch.zeros_like(layer[0].weight) for layer in net[1:-1]}
    others = [weight for weight in net.parameters() if weight not in momenta]
    adam = torch.optim.Adam(others, betas=(0.9, 0.98), fused=True)
    running = torch.zeros(4)
    for step in range(1, steps + 1):
        fresh = list(islice(supply, FRESH))
        pixels, target = (
            torch.from_numpy(np.stack(part)) for part in zip(*fresh, *dice.sample(recent, BATCH - FRESH), strict=True)
        )
        recent += fresh
        contrast = (0.7 + 0.35 * torch.rand(BATCH, 1, 1, 1)) * (1 + 0.04 * torch.randn(BATCH, 1, 1, 3))
        parts = losses(answer(net, pixels * (contrast / 128) + (0.2 * torch.rand(BATCH, 1, 1, 1) - 1.05)), target)
        net.zero_grad()
        parts.sum().backward()
        nn.utils.clip_grad_norm_(net.parameters(), 5)
        pace = min(1, step / 30, (steps + 1 - step) / (0.4 * steps))
        adam.param_groups[0]["lr"] = 0.004 * pace
        adam.step()
        with torch.no_grad():
            for weight, momentum in momenta.items():
                momentum.mul_(0.9).add_(weight.grad)
                weight.mul_(1 - 0.0004 * pace).sub_(orthogonal(weight.grad + 0.9 * momentum), alpha=0.012 * pace)
            running += parts
        if step == steps - 200:
            for layer in net[:-1]:
                layer[1].momentum = 0.01  # batches are small, so the final statistics are taken over many
        if step % 250 == 0:
            seconds = time.monotonic() - started
            print(f"step {step}, {seconds:.0f} s:", *(f"{part / 250:.3f}" for part in running), flush=True)
            running.zero_()
    return net.eval()


def packed(net: nn.ModuleList) -> bytes:
    """For each layer, its row of LAYERS as bytes. Then, as half floats, its biases, and its weights by row, column,
    channel in and channel out."""
    convolutions = [nn.utils.fuse_conv_bn_eval(layer[0], layer[1]) for layer in net[:-1]] + [net[-1]]
    data = b""
    for shape, layer in zip([*LAYERS, (LAYERS[-1][1], OUTPUTS, 1, 1, 1, 1)], convolutions, strict=True):
        numbers = layer.bias.tolist() + layer.weight.permute(2, 3, 1, 0).flatten().tolist()
        data += struct.pack(f"<6B{len(numbers)}e", *shape, *numbers)
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fonts", type=Path, default=fonts.FOLDER)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--output", type=Path, default=WEIGHTS)
    options = parser.parse_args()
    torch.set_num_threads(CORES)
    torch.manual_seed(SEED)
    options.output.write_bytes(packed(train(drawn(options.fonts), options.steps)))


if __name__ == "__main__":
    main()
