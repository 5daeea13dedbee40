def plant_a_bot(folder):
    """Somebody else's packages, which must never be imported in place of ours."""
    for name in ("bot/__init__.py", "bot/__main__.py", "bot/cli.py", "github.py", "yaml.py"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("raise SystemExit('The wrong package ran.')\n")
