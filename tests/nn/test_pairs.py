import torch

from sshm_allennlp.nn.pairs import path_probs


def test_paths_in_a_certain_tree_are_those_found_by_walking_it():
    heads = [1, 3, 1, 3, 3, 6, 4, 6]  # word 3 is the root

    def above(word, steps):
        for _ in range(steps):
            if heads[word] == word:
                return None
            word = heads[word]
        return word

    found = path_probs(torch.eye(8)[None, heads], torch.tensor([0] * 8), torch.arange(8))
    expected = [
        [
            [
                above(start, up) is not None and above(start, up) == above(end, down)
                for down in range(3)
                for up in range(3)
            ]
            for end in range(8)
        ]
        for start in range(8)
    ]
    assert found.tolist() == expected


def test_an_uncertain_head_shares_its_probability_between_paths():
    arcs = torch.tensor([[[0, 0.75, 0.25], [0, 1.0, 0], [0, 1.0, 0]]])
    found = path_probs(arcs, torch.tensor([0]), torch.tensor([0]))[0]
    assert found[:, 1].tolist() == [0, 0.75, 0.25]  # its head
    assert found[:, 2].tolist() == [0, 0.25, 0]  # its head's head
    assert found[2, 4] == 0.75  # word 2 is its sibling
