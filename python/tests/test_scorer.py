import multiprocessing
import os
import pickle
import signal
import threading

import pytest
from distributed import Client, LocalCluster

import corefkit


def scored(pairs, **options):
    scorer = corefkit.Scorer(**options)
    for key, response in pairs:
        scorer.update(key=key, response=response)
    return scorer


def test_updates_give_what_score_gives(corpora):
    options = {"singletons": "drop", "per_document": True}
    assert scored(zip(*corpora, strict=True), **options).compute() == corefkit.score(*corpora, **options)


def test_a_document_may_be_empty_but_not_all_of_them():
    scorer = scored([([], [[(0, 0), (1, 1)]])])
    with pytest.raises(corefkit.InputError, match="no mentions"):
        scorer.compute()
    scorer.update([["a", "b"]], [["a", "b"]])
    assert (scorer.compute().muc.recall, scorer.compute().muc.precision) == (1, 0.5)


def test_scorers_pickle_and_add(corpora):
    pairs = list(zip(*corpora, strict=True))
    shares = [pickle.loads(pickle.dumps(scored(share))) for share in ([], pairs[:5], pairs[5:])]
    assert sum(shares).compute().flat() == pytest.approx(corefkit.score(*corpora).flat())
    assert shares[1].compute().key.documents == 5
    with pytest.raises(corefkit.UsageError, match="different settings"):
        _ = shares[1] + corefkit.Scorer(singletons="drop")


def test_a_dask_cluster_maps_and_reduces(corpora):
    def score_pair(pair):
        scorer = corefkit.Scorer()
        scorer.update(*pair)
        return scorer

    cluster = LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None)
    with cluster, Client(cluster) as client:
        total = client.submit(sum, client.map(score_pair, list(zip(*corpora, strict=True)))).result()
    assert total.compute().flat() == pytest.approx(corefkit.score(*corpora).flat())


def conll(corpora):
    return corefkit.score(*corpora).conll.value


@pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")
def test_a_forked_worker_has_threads_of_its_own(corpora):
    expected = conll(corpora)
    with multiprocessing.get_context("fork").Pool(2) as pool:
        assert pool.map_async(conll, [corpora] * 4).get(timeout=60) == [expected] * 4


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="this system has no named pipes")
def test_other_threads_run_during_work_and_ctrl_c_ends_it(tmp_path):
    """The response is a pipe that another Python thread fills, which it could not do under the lock."""
    pipe = tmp_path / "response.jsonl"
    os.mkfifo(pipe)

    def interrupt_then_answer():
        with pipe.open("w") as response:
            signal.raise_signal(signal.SIGINT)
            response.write('{"clusters": []}')

    thread = threading.Thread(target=interrupt_then_answer)
    thread.start()
    with pytest.raises(KeyboardInterrupt):
        corefkit.score([[(0, 0)]], pipe)
    thread.join()
