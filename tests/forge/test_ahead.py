"""Requests that overlap. A barrier in the server shows it: none is answered until all have arrived."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.forge.github.api import DeniedError
from tests.shop import BAD
from tests.world import open_world


def must_meet(github, *paths):
    barrier = threading.Barrier(len(paths), timeout=20)
    return [github.on("GET", path, before=barrier.wait) for path in paths]


def test_reads_are_in_flight_together_and_each_is_sent_once(github, repository):
    pull = github.open_pull({"a": "a\n"})
    must_meet(github, "/branches/main", "/pulls/1")
    with repository.api.ahead(lambda: repository.branch("main"), lambda: repository.pull(1)):
        assert (repository.pull(1).sha, repository.branch("main").sha) == (pull.sha, github.tip("main"))
    assert len(github.requests) == 2


def test_an_answer_serves_once_and_never_after_its_block(github, repository):
    def tip():
        return repository.branch("main").sha

    with repository.api.ahead(tip):
        tip()
        assert github.commit("main", {"a": "1"}) == tip()
    with repository.api.ahead(tip):
        pass
    assert github.commit("main", {"a": "2"}) == tip()


def test_a_failure_counts_as_the_first_try_and_the_wait_voids_other_answers(github, repository, waits):
    github.open_pull({"a": "a\n"})
    github.on("GET", "/pulls/1")
    with repository.api.ahead(lambda: repository.pull(1), lambda: repository.branch("main")):
        repository.pull(1)
        assert (github.commit("main", {"b": "1"}), waits) == (repository.branch("main").sha, [1])


def test_an_error_is_raised_only_where_the_answer_is_needed(github, repository):
    del github.permissions["contents"]
    with repository.api.ahead(lambda: repository.branch("main"), lambda: repository.branch("other")):
        assert repository.role("admin") == "admin"
        with pytest.raises(DeniedError):
            repository.branch("main")


def test_a_write_is_never_sent_ahead(github, repository):
    api = repository.api
    with api.ahead(lambda: api.send("POST", "/x", ""), lambda: api.graphql("mutation { x }", "")):
        pass
    assert github.requests == []


def test_threads_get_their_own_answers(github, repository):
    tips = {f"b{n}": github.commit(f"b{n}", {"a": str(n)}) for n in range(12)}
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda name: repository.branch(name).sha, tips)) == list(tips.values())


def test_the_pages_of_a_long_list_of_files_come_together(github, repository):
    github.open_pull({f"f{n:03}": "a\n" for n in range(250)})
    github.on("GET", "/files", before=threading.Barrier(3, timeout=20).wait, times=None)
    listed = repository.files(repository.pull(1))
    assert [file["filename"] for file in listed] == [f"f{n:03}" for n in range(250)]


def test_a_run_overlaps_what_it_reads_first_and_what_it_reads_to_deliver(tmp_path):
    with open_world(tmp_path) as world:
        met = must_meet(world.github, "/branches/main$", "/issues/1/comments")
        met += must_meet(world.github, "/branches/change-1", "/pulls/1/reviews")
        pull = world.open(BAD)
        assert (world.gate(pull), [one.fired for one in met]) == ("success", [1] * 4)


def test_a_private_repository_on_the_free_plan_hears_that_nothing_stops_a_merge(tmp_path):
    with open_world(tmp_path) as world:
        world.github.protections.clear()
        world.github.plan = "free"
        pull = world.open(BAD)
        assert "so it stops no merge" in world.comment(pull)
        assert world.state(pull).report.branch == "change-1"
