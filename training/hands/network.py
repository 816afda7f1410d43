"""The network: a small U-Net, whose maps are half the size of the view."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from vision.hands.finder import HAND, PERSON, TIPS, TRUNK, WAY

INPUTS, MAPS = 6, TIPS.stop
WIDTHS = (12, 24, 40, 64, 64)


def _block(inputs: int, outputs: int, side: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, side, stride, (side - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        pairs = list(pairwise(WIDTHS))
        deeper = (nn.Sequential(_block(fine, coarse, stride=2), _block(coarse, coarse)) for fine, coarse in pairs)
        self.down = nn.ModuleList([_block(INPUTS, WIDTHS[0], 4, 2), *deeper])
        self.narrow = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairs)
        self.up = nn.ModuleList(_block(fine, fine) for fine, _ in pairs)
        self.out = nn.Conv2d(WIDTHS[0], MAPS, 3, padding=1)
        assert self.out.bias is not None
        nn.init.constant_(self.out.bias[TIPS], -5.0)  # nearly everywhere there is none

    def forward(self, seen: Tensor) -> Tensor:
        levels = []
        for down in self.down:
            levels.append(seen := down(seen))
        for level, narrow, up in reversed(list(zip(levels, self.narrow, self.up, strict=False))):
            seen = up(level + functional.interpolate(narrow(seen), scale_factor=2.0))
        maps: Tensor = self.out(seen)
        return maps


def losses(maps: Tensor, truth: Tensor) -> Tensor:
    """For the shapes, the way to the body, and the fingertips."""
    entropy = functional.binary_cross_entropy_with_logits
    shapes = sum(weight * entropy(maps[:, at], truth[:, at]) for at, weight in ((PERSON, 2), (HAND, 4), (TRUNK, 1)))
    limb = truth[:, WAY].norm(dim=1)
    way = ((maps[:, WAY] - truth[:, WAY]).square().sum(dim=1) * limb).sum() / (limb.sum() + 1)
    # Places that are already well told count for little, or the bare mat would drown the fingertips.
    wrong = (maps[:, TIPS].sigmoid() - truth[:, TIPS]).abs().detach()
    tips = (entropy(maps[:, TIPS], truth[:, TIPS], reduction="none") * (wrong + 0.05)).sum() / (
        truth[:, TIPS].sum() + 9
    )
    return torch.stack([torch.as_tensor(shapes), 0.5 * way, 1.5 * tips])
