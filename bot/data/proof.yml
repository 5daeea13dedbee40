# What the sandbox shows, read-only, of the system and of the home folder. None of these holds credentials.
system: [/usr, /bin, /sbin, /lib, /lib32, /lib64, /nix/store, /etc/alternatives, /etc/ld.so.cache, /etc/ssl/certs,
         /etc/ssl/openssl.cnf, /etc/passwd, /etc/group, /etc/hosts, /etc/nsswitch.conf, /etc/localtime,
         /etc/services, /etc/protocols, /etc/mime.types]
toolchains: [.pyenv, .local/share/uv/python, .local/lib, .nvm/versions, .volta/tools, .cargo/bin, .cargo/registry,
             .cargo/git/checkouts, .rustup/toolchains, .rustup/settings.toml, go/pkg/mod, go/bin, sdk, .asdf/installs, .local/share/mise/installs,
             .sdkman/candidates, .m2/repository]
# Where the parent of a folder on PATH holds one of these marks, these parts of it are shown too.
toolchain_marks: [pyvenv.cfg, conda-meta, "lib/python3*/os.py", include/node, pkg/tool, lib/rustlib]
toolchain_parts: [bin, lib, lib64, libexec, include, pyvenv.cfg, go, pkg, go.env, VERSION]

# The untracked files and folders that are copied for the tests, by name, and what is left out of them.
dependencies: [node_modules, .venv, venv, vendor, target, build, dist, out, "*.egg-info", "*.so", "*.dylib",
               "*.node", "*.o", "*.a", _version.py]
never_copied: [.git, .env, ".env.*", .npmrc, .netrc, .pypirc, pip.conf]

# The guesses of `init --proof`, by the first file of `marks` that the project has. `doctor --prove` runs the
# sample of the first stack whose `word` is in the command, with CHECK as each of `checks` in turn.
stacks:
  - marks: [pyproject.toml, setup.py, setup.cfg, requirements.txt]
    paths: "*.py"
    run: python -m pytest -q {test}
    steps: |
      - uses: actions/setup-python@v6
        with: {python-version: "3.x"}
      - run: |
          python -m pip install pytest
          for file in requirements*.txt; do if [ -f "$file" ]; then python -m pip install -r "$file"; fi; done
          if [ -f pyproject.toml ] || [ -f setup.py ]; then python -m pip install -e .; fi
    word: "pytest|unittest"
    sample: {path: test_multimind_doctor.py, content: "import unittest\n\n\nclass TestDoctor(unittest.TestCase):\n    def test_it(self):\n        assert CHECK\n"}
  - marks: [package.json]
    if_it_names: vitest
    paths: "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}"
    run: npx vitest run {test}
    steps: &node |
      - uses: actions/setup-node@v6
        with: {node-version: "lts/*"}
      - run: if [ -f package-lock.json ]; then npm ci; else npm install --no-package-lock; fi
    word: vitest
    sample: {path: multimind-doctor.test.js, content: "import { expect, test } from 'vitest'\ntest('it', () => expect(CHECK).toBe(true))\n"}
  - marks: [package.json]
    if_it_names: jest
    paths: "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}"
    run: npx jest {test}
    steps: *node
    word: jest
    sample: {path: multimind-doctor.test.js, content: "test('it', () => expect(CHECK).toBe(true))\n"}
  - marks: [package.json]
    paths: "*.{js,mjs,cjs,jsx,ts,mts,cts,tsx}"
    run: node --test {test}
    steps: *node
    word: "node|npm|yarn|pnpm|mocha"
    sample: {path: multimind-doctor.test.mjs, content: "import assert from 'node:assert'\nassert(CHECK)\n"}
  - marks: [go.mod]
    paths: "*.go"
    run: go test -count=1 ./... -run {test}
    steps: |
      - uses: actions/setup-go@v6
        with: {go-version-file: go.mod}
      - run: go mod download
    word: go test
    target: TestMultimindDoctor
    sample: {path: multiminddoctor/doctor_test.go, content: "package multiminddoctor\n\nimport \"testing\"\n\nfunc TestMultimindDoctor(t *testing.T) {\n\tif !(CHECK) {\n\t\tt.Fail()\n\t}\n}\n"}
  - marks: [Cargo.toml]
    paths: "*.rs"
    run: cargo test --test {test}
    steps: |
      - run: cargo test --no-run
    word: cargo
    target: multimind_doctor
    sample: {path: tests/multimind_doctor.rs, content: "#[test]\nfn it() {\n    assert!(CHECK);\n}\n"}
checks: {passes: "1 + 1 == 2", fails: "1 + 1 == 3"}
