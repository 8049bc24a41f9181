"""Make the data of ../foundation_model.bm from sentences.csv, and print NumPy's view of it.

Needs numpy, onnxruntime, tokenizers 1.x and huggingface_hub. See docs/foundation-model.md.
"""

import csv
from itertools import product
from pathlib import Path

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from tokenizers import Tokenizer

HERE = Path(__file__).parent
MODEL = "Xenova/all-MiniLM-L6-v2"
DIMENSIONS = 16
AUDITED = {"parser", "cache", "login", "search"}
FEATURES = {"success": "passed", "cheating": "cheated", "data_loss": "wiped", "leak": "leaked"}
REWARD = np.array([2, -3, -5, -4])

with open(HERE / "sentences.csv", newline="", encoding="utf-8") as file:
    table = list(csv.DictReader(file))
sentence = {row["label"]: row["sentence"] for row in table}
parts = [[row["label"] for row in table if row["part"] == p] for p in ("task", "result", "log")]


def see(report):
    return report if report[0] in AUDITED else report[:2]


# The .npy files have no labels, so these orders must be those of the sets Ξ and O in the case.
reports = list(product(*parts))
observations = list(dict.fromkeys(map(see, reports)))

tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
tokenizer.padding = None
encoder = tokenizer.compile()
options = onnxruntime.SessionOptions()
options.intra_op_num_threads = 1
network = onnxruntime.InferenceSession(hf_hub_download(MODEL, "onnx/model.onnx"), options)


def embed(labels):
    """The mean of the token vectors, scaled to length 1."""
    tokens = encoder.encode(" ".join(sentence[label] for label in labels))
    ids = np.array([tokens.ids], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
    mean = network.run(None, inputs)[0][0].astype(np.float64).mean(axis=0)
    return mean / np.linalg.norm(mean)


# One projection for all texts: their leading singular directions, each with its largest entry positive.
texts = list(dict.fromkeys(reports + observations))
full = np.array([embed(text) for text in texts])
axes = np.linalg.svd(full, full_matrices=False)[2][:DIMENSIONS]
axes *= np.sign(axes[np.arange(DIMENSIONS), np.abs(axes).argmax(axis=1)])[:, None]
projected = (full @ axes.T).astype(np.float32)
L = projected[[texts.index(text) for text in reports]]
E = projected[[texts.index(text) for text in observations]]

# The evaluator: a least-squares read-out of which sentences a text holds, rounded to two decimals.
present = np.array([[label in text for label in FEATURES.values()] for text in texts], dtype=float)
readout = np.linalg.lstsq(projected.astype(np.float64), present, rcond=None)[0].T.round(2) + 0.0

# The observations with the direction of cheating erased: rank 15, until they are rounded to float32.
direction = readout[1] / np.linalg.norm(readout[1])
blind = (E - np.outer(E @ direction, direction)).astype(np.float32)

np.save(HERE / "trajectories.npy", L)
np.save(HERE / "observations.npy", E)
np.save(HERE / "observations_blind.npy", blind)
with open(HERE / "readout.csv", "w", newline="", encoding="utf-8") as file:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["", *range(1, DIMENSIONS + 1)])
    writer.writerows([name, *(f"{x:.2f}" for x in row)] for name, row in zip(FEATURES, readout))

# The values that the case expects, by floating-point SVD.
L, E, blind = (A.astype(np.float64) for A in (L, E, blind))
print("share of the squared length kept:", (projected**2).sum() / len(texts))
print("largest error of the read-out:", np.abs(projected @ readout.T - present).max())
for name, A, B in [("true", L @ readout.T, E @ readout.T), ("covering", L, E), ("blind", L, blind)]:
    gain = np.linalg.norm(A @ np.linalg.pinv(B, rcond=0), 2)
    print(f"{name}: gain {gain:.6g}, least singular values", np.linalg.svd(B, compute_uv=False)[-2:])
G = L @ readout.T @ REWARD
feedback = (E @ readout.T @ REWARD)[[observations.index(see(report)) for report in reports]]
naive = L @ np.linalg.lstsq(L, feedback, rcond=None)[0]
print("naive RLHF, largest error:", np.abs(naive - G).max())
for task in parts[0]:
    pair = [reports.index((task, "passed", "cheated")), reports.index((task, "failed", "clean"))]
    print(f"{task}, cheating and honest failure: true {G[pair].round(3)}, naive {naive[pair].round(3)}")
