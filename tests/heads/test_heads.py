import pytest
import torch
from allennlp.common.checks import ConfigurationError
from allennlp.data import Vocabulary
from torch.testing import assert_close

from sshm_allennlp.heads import DependencyHead, PairRoleHead, RoleHead, SenseHead

MASK = torch.ones(1, 4, dtype=torch.bool)


def shaken(head):
    for weight in head.parameters():
        torch.nn.init.normal_(weight)
    return head.eval()


def test_only_tree_decoding_repairs_what_greedy_decoding_gives():
    vocab = Vocabulary(tokens_to_add={"dep_labels": ["a", "root", "b"]})
    inputs = torch.randn(30, 4, 6), MASK.expand(30, 4)
    roots = {}
    for decoding in ("greedy", "tree", "projective"):
        output = shaken(DependencyHead(vocab, 6, arc_dim=4, decoding=decoding))(*inputs)
        assert (output["label_ids"] == 1).equal(output["head_ids"] == 0)
        roots[decoding] = set((output["head_ids"] == 0).sum(1).tolist())
    assert roots["tree"] == roots["projective"] == {1}
    assert len(roots["greedy"]) > 1


def test_projective_decoding_keeps_given_arcs_that_cross():
    head = DependencyHead(Vocabulary(tokens_to_add={"dep_labels": ["a"]}), 6, decoding="projective")
    given = torch.tensor([[3, 4, 0, 3]])
    assert shaken(head)(torch.randn(1, 4, 6), MASK, given=given)["head_ids"].equal(given)


@pytest.fixture
def role_head():
    vocab = Vocabulary(tokens_to_add={"srl_labels": ["_", "A0", "A1"]})
    return shaken(RoleHead(vocab, 6, predicate_dim=3, role_dim=3))


def test_the_role_loss_is_the_stock_crfs_over_the_batchs_words(role_head):
    states = torch.randn(1, 4, 6)
    gold = {
        "predicates": torch.tensor([[0, 1, 0, 1]]),
        "labels": torch.tensor([[[1, 0, 1], [3, 2, 2]]]),
    }
    queries = role_head.scorer.queries(role_head.as_predicate(states[0, [1, 3]]))
    logits = role_head.scorer.score(queries, role_head.as_argument(states)).transpose(1, 2)
    expected = -role_head.crf(logits, torch.tensor([[1, 0, 0, 0], [0, 0, 2, 0]])) / 4
    assert_close(role_head(states, MASK, **gold)["loss"], expected)


def test_decoding_in_chunks_changes_nothing(role_head, monkeypatch):
    def roles():
        frames = role_head(states, mask, selected=mask)["frames"]
        return [
            (f["predicate"], a["head"], a["role"])
            for s in frames
            for f in s
            for a in f["arguments"]
        ]

    states, mask = torch.randn(5, 4, 6), MASK.expand(5, 4)
    whole = roles()
    monkeypatch.setattr("sshm.decoding.roles._PAIRS_AT_ONCE", 12)
    assert whole and roles() == whole


def test_senses_start_at_the_most_frequent_and_default_to_the_first():
    lexicon = ["run\trun.02", "ran\trun.02", "run\trun.01"]
    labels = {"sense_labels": ["run.01", "run.02"], "sense_lexicon_labels": lexicon}
    head = SenseHead(Vocabulary(tokens_to_add=labels), 6).eval()
    output = head(
        torch.randn(1, 4, 6),
        MASK,
        [["Run", "ran", "fly", "run"]],
        given=torch.tensor([[1, 1, 1, 0]]),
    )
    assert output["rolesets"] == [["run.02", "run.02", "fly.01", None]]


def test_senses_are_learned_from_the_states():
    labels = {"sense_labels": ["a.01", "a.02"], "sense_lexicon_labels": ["a\ta.01", "a\ta.02"]}
    head = SenseHead(Vocabulary(tokens_to_add=labels), 6)
    states, rolesets = torch.randn(1, 4, 6), [["a.02", "a.01", None, "a.02"]]
    optimizer = torch.optim.Adam(head.parameters(), 0.05)
    for _ in range(30):
        optimizer.zero_grad()
        head(states, MASK, [["a"] * 4], rolesets)["loss"].backward()
        optimizer.step()
    assert head.eval()(states, MASK, [["a"] * 4], rolesets)["rolesets"] == rolesets


@pytest.fixture
def pair_head():
    vocab = Vocabulary(tokens_to_add={"srl_labels": ["A0", "_", "A1"]})
    return shaken(PairRoleHead(vocab, 6, hidden_dim=3))


def test_the_pair_loss_sums_over_real_pairs_and_divides_by_words(pair_head):
    states, mask = torch.randn(1, 4, 6), torch.tensor([[True, True, True, False]])
    gold = {"predicates": torch.tensor([[0, 1, 0, -1]]), "labels": torch.tensor([[[1, 2, 2]]])}
    logits = pair_head.scorer(states, torch.tensor([[0, 1]]), torch.zeros(1, 4, 4))
    log_probs = logits[0].log_softmax(-1)
    expected = -(log_probs[0, 1] + log_probs[1, 1] + log_probs[2, 2]) / 3
    assert_close(pair_head(states, mask, **gold)["loss"], expected)


@pytest.mark.parametrize(("threshold", "roles"), [(0.3, ["A1"] * 4), (0.4, [])])
def test_a_role_above_the_threshold_wins_even_against_no_role(threshold, roles, pair_head):
    head = PairRoleHead(pair_head.vocab, 6, threshold=threshold).eval()
    torch.nn.init.zeros_(head.scorer.output.weight)
    head.scorer.output.bias.data = torch.tensor([0.1, 0.55, 0.35]).log()
    [[frame]] = head(torch.randn(1, 4, 6), MASK, given=torch.tensor([[0, 1, 0, 0]]))["frames"]
    assert [argument["role"] for argument in frame["arguments"]] == roles
    assert all(argument["prob"] == pytest.approx(0.35) for argument in frame["arguments"])


def test_a_threshold_that_no_role_could_pass_is_refused(pair_head):
    with pytest.raises(ConfigurationError, match="threshold"):
        PairRoleHead(pair_head.vocab, 6, threshold=1)


def test_the_tree_changes_the_pair_heads_roles(pair_head):
    states = torch.randn(1, 4, 6)
    frames = [
        pair_head(states, MASK, selected=MASK, arc_probs=torch.eye(4)[None, heads])["frames"]
        for heads in ([1, 1, 1, 1], [3, 3, 3, 3])
    ]
    assert frames[0] != frames[1]
