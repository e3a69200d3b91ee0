import json
import tarfile
from pathlib import Path

from recipes.common.finish import best_temperatures
from sshm.document import Sentence

ARCHIVE = Path(__file__).parents[2] / "sshm_allennlp/models/en.tar.gz"


def test_a_layer_with_no_decision_to_judge_gets_no_temperature():
    with tarfile.open(ARCHIVE) as archive:
        config = json.load(archive.extractfile("config.json"))
    dev = [Sentence(["Good", "food", "."], {"pos": ["JJ", "NN", "."]}, [2, 0, 2], frames=[])]
    # Every tag and arc is right, so the sharpest probabilities are the best.
    assert best_temperatures(ARCHIVE, config, dev) == {"pos": 0.9, "dep": 0.9}
