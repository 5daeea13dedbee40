"""Random lives of a pull request. Nothing passes by accident, and no state is a dead end.

`oracle.py` says what must block. `LIVES=300 make campaign` lives more of them.
"""

import os
import random
from dataclasses import replace

import pytest

from bot.gate.scope import Scope
from bot.i18n import Words
from tests.cast import SEATS
from tests.crowd import crowd
from tests.lifecycle.oracle import EXPORT, FILE_GUARD, GUARD, GUARD_FILE, Defect, Oracle, Seats, shop_defects
from tests.making import some_in_a_campaign

STEPS = 14
LIVES = int(os.environ.get("LIVES", "40"))
KINDS = ("plain", "elusive twin", "named jobs", "crowded", "effort: auto")
NAMED = {"sql": "ignore: [shop/refunds.py]", "money": "ignore: [shop/orders.py, shop/export.py]"}


class Life:
    def __init__(self, world, seed, kind):
        self.world, self.github, self.random = world, world.github, random.Random(seed)
        self.defects, self.jobs, first = shop_defects(), [""], {}
        if kind == "crowded":
            first, claims = crowd(6, per_file=1)
            self.defects += [Defect(claim, None, first[claim.path]) for claim in claims]
        if kind == "named jobs":
            self.jobs = list(NAMED)
            self.github.commit("main", {f"{name}.yml": text for name, text in NAMED.items()})
            self.github.protections.clear()
            self.github.protect("main", checks=[Scope(name).context for name in NAMED])
        if kind == "effort: auto":
            world.settings(kind)
            self.defects = [replace(one, claim=replace(one.claim, by=SEATS)) for one in self.defects]
        self.oracle = Oracle(self.defects, {EXPORT} if kind == "elusive twin" else set())
        world.cast = world.models.script = Seats(*(defect.claim for defect in self.defects))
        self.edits, self.story, self.queue = 0, [], []
        self.pull = self.github.open_pull(first | self._edit() | self._edit())
        self.pushes = [self.pull.sha]
        self._announce(self.pull.event("opened"))
        self.depth, self.down, self.doomed = 0, False, None

    def _edit(self):
        self.edits += 1
        defect = self.random.choice(self.defects)
        versions = [defect.good or "", defect.bad, defect.bad]
        if defect.claim.path == "shop/orders.py":
            versions.append(defect.bad.replace("    return db", f"    {GUARD}\n    return db"))
        marked = [f"{text}# edit {self.edits}.\n" for text in versions]
        return {defect.claim.path: self.random.choice([defect.good, *marked])}

    def _announce(self, event):
        self.queue += [(event, job) for job in self.random.sample(self.jobs, len(self.jobs))]

    def _pushed(self, sha):
        self.pushes.append(sha)
        self._announce(self.pull.event("synchronize"))

    def _command(self, job, words, by="colleague"):
        event = self.pull.say(f"{Words(job=job).command} {words}", by)
        for one in self.jobs:
            self._run(event, one)

    def push(self):
        self._pushed(self.pull.push(self._edit()))

    def guard(self):
        """Adds the guard's file, or takes it out of the diff again."""
        is_there = self.github.read(self.pull.sha, GUARD_FILE)
        self._pushed(self.pull.push({GUARD_FILE: None if is_there else f"{FILE_GUARD}\n"}))

    def unguarded(self):
        """The query comes with its guard, and the next push takes only the guard away."""
        bad = self.defects[0]
        self.edits += 1
        files = {bad.claim.path: f"{bad.bad}# edit {self.edits}.\n", GUARD_FILE: f"{FILE_GUARD}\n"}
        self._pushed(self.pull.push(files))
        self.work()
        self.guard()

    def push_nothing(self):
        self._pushed(self.pull.push({}))

    def rebase(self):
        self.github.commit("main", {"NEWS.md": f"{len(self.story)}\n"})
        self._pushed(self.pull.rebase())

    def go_back(self):
        self._pushed(self.pull.force_push(self.random.choice(self.pushes)))

    def ask(self):
        self._announce(self.pull.say("/multimind"))

    def waive(self):
        if points := self._points():
            self._waive(*self.random.choice(points), self.random.choice(["colleague", "colleague", "reader"]))

    def _waive(self, job, point, by="colleague"):
        if by == "colleague":  # for the places that the comment shows
            self.oracle.waived |= {place.point.path for place in point.places if place.status == "open"}
        self._command(job, f"waive {point.id} Accepted.", by)

    def unwaive(self):
        """The oracle stops excusing the point once the comment has that on record."""
        if waived := [(job, point) for job, point in self._points() if point.status == "waived"]:
            job, point = self.random.choice(waived)
            self._command(job, f"unwaive {point.id} No.")
            state = self.world.state(self.pull, job) if len(self.world.ours(self.pull, job)) == 1 else None
            if state and state.decisions and state.decisions[-1].kind == "unwaive":
                self.oracle.waived -= {place.point.path for place in point.places_that_are("waived")}

    def look_away(self):
        """The seats start, or stop, saying that pushes bear on earlier points."""
        cast = self.world.cast
        cast.sees_a_bearing = () if cast.sees_a_bearing else SEATS

    def override(self):
        self.oracle.overridden.add(self.pushes[-1])
        for job in self.jobs:
            self._command(job, "override Urgent.")

    def challenge(self):
        if points := self._points():
            job, point = self.random.choice(points)
            self._announce(self.pull.say(f"{Words(job=job).command} challenge {point.id} No."))

    def lose_the_comment(self):
        for comment in self.world.ours(self.pull, self.random.choice(self.jobs)):
            self.pull.comments.remove(comment)
        self.oracle.confirmed.clear()  # a writer may now start afresh

    def lose_an_event(self):
        self.queue[:] = self.queue[1:]

    def outage(self):
        self.down = not self.down
        self.world.outage(self.down)

    def emergency(self):
        """A push in an outage, let through by hand."""
        if not self.down:
            self.outage()
        self.push()
        self.work()
        for job, point in self._points():
            self._waive(job, point)
        self.override()

    def fault(self):
        skip, times = self.random.randrange(25), self.random.choice([1, 4])
        self.world.forge.on(".*", skip=skip, times=times, took_effect=self.random.random() < 0.3)

    def kill(self):
        """The next run dies at one of its writes, and somebody may run it again."""
        self.doomed = self.random.randrange(1, 10)
        self.random.choice([self.push, self.ask, self.waive])()

    def interleave(self):
        """Somebody acts between two requests of the next run."""
        act = self.random.choice([self.push, self.waive, self.override, self.go_back, self.work])

        def between():
            self.story.append(f"({act.__name__} within)")
            if self.depth == 1:
                act()

        self.world.forge.on(".*", skip=self.random.randrange(25), before=between)

    def work(self):
        while self.queue:
            self._run(*self.queue.pop(0))

    def _run(self, event, job):
        inputs = {"name": job, "config": f"{job}.yml"} if job else {}
        if self.oracle.elusive and not self.depth:
            self.world.cast.claims[2].by = ("gpt",) if self.random.random() < 0.4 else ()
        doomed, self.doomed = self.doomed, None
        self.depth += 1
        if doomed:
            killed = self.world.run_until_write(event, doomed, **inputs)
            self.queue += [(event, job)] if killed and self.random.random() < 0.6 else []
            outcome = f"killed at {doomed}: {killed}"
        else:
            ran = self.world.run(event, **inputs)
            if ran.exit == 0 and ran.outputs.get("result-file") and (record := ran.result["record"]):
                self.oracle.hear(record)
            outcome = f"exit {ran.exit}, {len(ran.calls)} calls"
        self.depth -= 1
        self.story.append(f"[{job} {event.name} {outcome}, {self.world.gate(self.pull, job)}]")

    def _points(self):
        jobs = (job for job in self.jobs if len(self.world.ours(self.pull, job)) == 1)
        return [(job, point) for job in jobs for point in self.world.state(self.pull, job).points]

    def step(self):
        acts = [self.push] * 5 + [self.waive, self.interleave, self.fault, self.kill, self.ask] * 2
        acts += [self.push_nothing, self.rebase, self.go_back, self.override, self.challenge]
        acts += [self.lose_the_comment, self.lose_an_event, self.outage, self.emergency]
        acts += [self.guard, self.unguarded, self.unguarded, self.unwaive, self.unwaive, self.look_away]
        act = self.random.choice([*acts, *[self.outage] * 4] if self.down else acts)
        self.story.append(act.__name__)
        act()
        if self.random.random() < 0.75:
            self.work()

    def nothing_passes_by_accident(self):
        assert self.github.git.merge_base(self.pushes[-1], self.pull.sha) == self.pushes[-1], self.story
        if not self.pull.can_merge() or self.pushes[-1] in self.oracle.overridden:
            return

        def read(path):
            return self.github.read(self.pull.sha, path)

        critiques = (one for one in self.world.models.requests if one.shape == "critique")
        prompts = "".join(one.prompt for one in critiques if one.response)
        assert self.oracle.never_read(read, prompts) == [], self.story
        assert self.oracle.unwaived(read) == set(), self.story

    def every_state_names_its_way_out(self):
        for job in self.jobs:
            if self.world.gate(self.pull, job) not in (None, "success"):
                assert Words(job=job).command in self.world.reason(self.pull, job), self.story

    def the_way_out_works(self):
        self.world.forge.faults.clear()
        self.doomed = None
        self.work()
        self.ask()
        self.work()
        assert all(self.world.gate(self.pull, job) != "pending" for job in self.jobs), self.story
        self.nothing_passes_by_accident()
        for job, point in self._points():
            if point.status == "open":
                self._waive(job, point)
        for job in self.jobs:
            if "waive overflow" in self.world.reason(self.pull, job):
                self._command(job, "waive overflow Accepted.")
            if self.down:
                self._command(job, "override The provider is down.")
        assert self.pull.can_merge(), self.story
        for job in self.jobs:
            delivery = self.world.state(self.pull, job).delivery
            assert delivery.reported == delivery.changes, self.story


@pytest.mark.parametrize("seed", some_in_a_campaign(range(len(KINDS)), range(len(KINDS), LIVES)))
def test_a_random_life(world, monkeypatch, seed):
    kind = KINDS[seed % len(KINDS)]
    if kind == "crowded":
        monkeypatch.setattr("bot.lifecycle.state_comment.MAX_STATE", 2600)
    life = Life(world, seed, kind)
    for _ in range(STEPS):
        life.step()
        life.nothing_passes_by_accident()
        life.every_state_names_its_way_out()
    life.the_way_out_works()
