"""Where the lesson's files lie, exactly as a learner reads them."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries them in a folder of their own. In a clone they are the originals.
ROOT = PACKAGE / "source" if (PACKAGE / "source").is_dir() else PACKAGE.parent
KATAS = ROOT / "perceptron_kata" / "katas"
MODULES = ("perceptron", "datasets", "proofs")
LESSON = (*(f"{name}.py" for name in MODULES), "test_perceptron.py", "test_proofs.py")
