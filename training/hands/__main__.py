"""Rebuilds vision/hands/finder.onnx: python -m training.hands FOLDER

It needs the `train` extra. The examples, and the state of the training, are kept in FOLDER, so it can be stopped and
run again.
"""

import argparse
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch

from training.hands.batches import SIDE, crop
from training.hands.drawn import drawn
from training.hands.examples import Example
from training.hands.network import INPUTS, Network, losses
from training.hands.rendered import rendered
from vision.hands.finder import WEIGHTS

FIRST_SEED = 100_000  # no benchmark goes so high
BATCH, RATE = 16, 6e-3
SAVED_EVERY = 250


def _kept(job: tuple[Callable[[int], Iterator[Example]], int, Path]) -> list[Example]:
    make, seed, folder = job
    cv2.setNumThreads(1)
    if not (path := folder / f"{make.__name__}-{seed}.pickle").exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(list(make(seed))))
        path.with_suffix(".part").replace(path)
    examples: list[Example] = pickle.loads(path.read_bytes())
    return examples


def _examples(make: Callable[[int], Iterator[Example]], count: int, folder: Path, cores: int) -> list[Example]:
    with ProcessPoolExecutor(cores) as pool:
        return [each for own in pool.map(_kept, ((make, FIRST_SEED + n, folder) for n in range(count))) for each in own]


def _train(network: Network, kinds: list[list[Example]], steps: int, state: Path) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), RATE, weight_decay=0.02)
    saved = torch.load(state) if state.exists() else {"step": 0}
    if saved["step"]:
        network.load_state_dict(saved["network"])
        optimiser.load_state_dict(saved["optimiser"])
    rng, recent, began_s = np.random.default_rng(saved["step"]), [], time.monotonic()
    for step in range(saved["step"] + 1, steps + 1):
        optimiser.param_groups[0]["lr"] = RATE * min(step / 200, 1, 0.01 + 2 * (1 - step / steps))
        crops = [crop(rng, kind[rng.integers(len(kind))]) for _ in range(BATCH // len(kinds)) for kind in kinds]
        seen, truth = (torch.from_numpy(np.stack(each)) for each in zip(*crops, strict=True))
        loss = losses(network(seen.contiguous(memory_format=torch.channels_last)), truth)
        optimiser.zero_grad()
        torch.autograd.backward(loss.sum())
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        recent.append(loss.detach().numpy())
        if step % SAVED_EVERY == 0 or step == steps:
            print(
                f"{step} of {steps}, {time.monotonic() - began_s:.0f} s:", np.mean(recent, axis=0).round(3), flush=True
            )
            torch.save({"step": step, "network": network.state_dict(), "optimiser": optimiser.state_dict()}, state)
            recent = []


def export(network: Network, path: Path) -> None:
    sizes = {name: {2: "rows", 3: "columns"} for name in ("seen", "maps")}
    example = (torch.zeros(1, INPUTS, SIDE, SIDE),)
    torch.onnx.export(
        network.eval(),
        example,
        path,
        input_names=["seen"],
        output_names=["maps"],
        dynamic_axes=sizes,
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--casts", type=int, default=1500, help="of drawn people, twelve examples each")
    parser.add_argument("--scenes", type=int, default=400, help="from the simulator, 21 examples each")
    parser.add_argument("--steps", type=int, default=16_000)
    parser.add_argument("--cores", type=int, default=2)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    kinds = [_examples(make, n, args.folder, args.cores) for make, n in ((drawn, args.casts), (rendered, args.scenes))]
    cv2.setNumThreads(1)
    torch.set_num_threads(args.cores)
    torch.manual_seed(0)
    network = Network().to(memory_format=torch.channels_last)
    _train(network, kinds, args.steps, args.folder / "state.pt")
    export(network, WEIGHTS)


if __name__ == "__main__":
    main()
