"""A pull request with every kind of change, and the digests that 357438a gave it from GitHub's patches.

They never change: with another digest, an upgrade would pay for a debate again, and drop a file's waiver.
"""

EXECUTABLE, PLAIN, LINK = "100755", "100644", "120000"


def text(name, count=30):
    return "".join(f"{name}_{n} = {n}\n" for n in range(count))


def edited(name):
    return text(name).replace("_3 = 3", "_3 = 33").replace("_25 = 25\n", "_25 = 25\n\nmore = 1\n")


# For each file: its old path, content and mode, then its new ones.
KINDS = [
    (None, None, None, "added.py", text("a"), PLAIN),
    (None, None, None, "added.sh", text("b"), EXECUTABLE),
    (None, None, None, "empty.py", "", PLAIN),
    (None, None, None, 'é "quoted".py', "été = 1", PLAIN),
    (None, None, None, "marked.py", "\ufeffx = 1\r\n", PLAIN),
    (None, None, None, "added.xyz", b"\0\0\1", EXECUTABLE),
    (None, None, None, "large.py", text("c", 40_000), PLAIN),
    (None, None, None, "huge.py", "7" * 10_000_001, PLAIN),
    (None, None, None, "docs/prd.md", "# Shop\n\nPay in 30 days.\n", PLAIN),
    ("edited.py", text("d"), PLAIN, "edited.py", edited("d"), PLAIN),
    ("edited.sh", text("e"), EXECUTABLE, "edited.sh", edited("e"), EXECUTABLE),
    ("emptied.py", text("f"), PLAIN, "emptied.py", "", PLAIN),
    ("crlf.py", text("g"), PLAIN, "crlf.py", text("g").replace("\n", "\r\n"), PLAIN),
    ("wide.ps1", text("h").encode("utf-16"), PLAIN, "wide.ps1", edited("h").encode("utf-16"), PLAIN),
    ("edited.xyz", b"\0\0\2", EXECUTABLE, "edited.xyz", b"\0\0\3", PLAIN),
    ("gains.sh", text("i"), PLAIN, "gains.sh", text("i"), EXECUTABLE),
    ("loses.sh", text("j"), EXECUTABLE, "loses.sh", text("j"), PLAIN),
    ("loses.xyz", b"\0\0\5", EXECUTABLE, "loses.xyz", b"\0\0\5", PLAIN),
    ("loses_edited.sh", text("k"), EXECUTABLE, "loses_edited.sh", edited("k"), PLAIN),
    ("to_link.py", text("l"), PLAIN, "to_link.py", "edited.py", LINK),
    ("from_link.py", "added.py", LINK, "from_link.py", text("m"), PLAIN),
    ("removed.sh", text("n"), EXECUTABLE, None, None, None),
    ("removed.xyz", b"\0\0\4", PLAIN, None, None, None),
    ("old/pure.sh", text("o"), EXECUTABLE, "new/pure.sh", text("o"), EXECUTABLE),
    ("old/edited.py", text("p"), PLAIN, "new/edited.py", edited("p"), PLAIN),
    ("old/loses.sh", text("q"), EXECUTABLE, "new/loses.sh", text("q"), PLAIN),
    ("node_modules/in.sh", text("r"), EXECUTABLE, "comes_in.sh", text("r"), EXECUTABLE),
    ("goes_out.py", text("s"), PLAIN, "node_modules/out.py", text("s"), PLAIN),
]


def open_every_kind(github):
    old, new = [kind[:3] for kind in KINDS if kind[0]], [kind[3:] for kind in KINDS if kind[3]]
    github.commit("main", {path: data for path, data, _ in old}, modes={path: mode for path, _, mode in old})
    files = {path: None for path, _, _ in old} | {path: data for path, data, _ in new}
    return github.open_pull(files, modes={path: mode for path, _, mode in new})


DIGESTS = {
    "prd": {"docs/prd.md": "8a90b3ebfbd08c387da5"},
    "review": {
        "added.py": "09ab2a4a612c82c0f2ac",
        "added.sh": "d58d4d1b083b81f2c4fd",
        "added.xyz": "dbe614f2afc169ea1410",
        "comes_in.sh": "d6d911021595fd0d5d42",
        "crlf.py": "211166c5575bb848a100",
        "edited.py": "db2b118b0ca23f399142",
        "edited.sh": "6cb81447891adb94b0a1",
        "edited.xyz": "424fc8c91a7aa7c8e86b",
        "emptied.py": "f5cf9ba0d5438462631a",
        "empty.py": "9dd1e777ef16fda45f1e",
        "from_link.py": "8949d4fcafb67238e67c",
        "gains.sh": "7651b451cbd3bb015d5a",
        "goes_out.py": "82b555557d0a43277cb2",
        "huge.py": "6d3ac0124e435857aa74",
        "large.py": "ade7c35a1e82bac7c8f2",
        "loses.sh": "ec9ac4864b6e37140ead",
        "loses.xyz": "febeda2b6ac41d8e93de",
        "loses_edited.sh": "938b210e42dd38605048",
        "marked.py": "f2822940864efd8f40d5",
        "new/edited.py": "a6d1edc656c0c1861cd2",
        "new/loses.sh": "27a110e19225a6076a7c",
        "removed.sh": "6f6d5f52ad177dc99bca",
        "removed.xyz": "c6726704d8c9e1d0c105",
        "to_link.py": "852df47ebd9e8719207d",
        "wide.ps1": "92a60b095246e850d51c",
        'é "quoted".py': "1573fc405acba9ace27f",
    },
}
