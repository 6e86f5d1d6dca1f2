"""Install afresh from a git URL and then from a wheel, and run each outside the checkout."""

import os
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MAIN_JOB = "board 9s7s4hJd"
SHADERS = "from polarize.solver.gpu.shaders import order_shader; order_shader()"
COMMANDS = [
    "--version",
    "examples data",
    "board 9s7s4hJd --out board",
    "equity AA 15% --board 9s7s4h",
    "atlas --boards data/boards/textures.txt",
    "range convert btn-open --to pio",
    "range show 15%",
    "range list",
    "preflop sb",
    "preflop btn --sb nit.toml --bb nit.toml",
    "preflop equation --c .3 --r .04 --s .03 --e .42 --b .03 --f .03 --v .5",
    "homework check data/homework/exact-answer.toml",
    "preflop table --players 3 --stack 12 --out table",
    "toy akq",
    "toy zero-one",
    "toy beta",
    "toy custom data/games/polar-against-condensed.toml",
    "toy cards --calls 5 --pot 1",
    "toy limit --pot 1",
    "homework new exercise.toml",
    "toy akqj",
    "solve 9s7s4hJd2c --oop 99+ --ip AQs+ --save river.zip",
    "node river.zip --line x",
    "cache",
    "hands data/hands --out hands",
    "exploit 9s7s4hJd2c --calls top-pair+ --pot 10 --bet 75%",
]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def run(*command: str | Path) -> None:
            own = os.environ | {"POLARIZE_CACHE_DIR": str(folder / "cache")}
            subprocess.run(command, cwd=folder, env=own, check=True, stdout=subprocess.DEVNULL)

        run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT)
        venv.create(folder / "env", with_pip=True)
        programs = folder / "env" / ("Scripts" if os.name == "nt" else "bin")
        run(programs / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}")
        run(programs / "polarize", "examples", "from-git")
        run(programs / "polarize", *MAIN_JOB.split())
        run(programs / "pip", "install", "--force-reinstall", "--no-deps", *folder.glob("*.whl"))
        run(programs / "pip", "uninstall", "--yes", "eval7")
        (folder / "nit.toml").write_text('call = ""\nthreebet = "AA"\nshove = ""')
        for command in COMMANDS:
            print("polarize", command, flush=True)
            run(programs / "polarize", *command.split())
        run(programs / "python", "-c", SHADERS)
        check_app(programs / "polarize", folder)


def check_app(program: Path, folder: Path) -> None:
    with subprocess.Popen([program, "app", "--no-open"], cwd=folder, stdout=subprocess.PIPE) as app:
        try:
            address = app.stdout.readline().decode().strip()
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for path in ("", "web/app/main.js", "web/parts/base.css", "api/start"):
                direct.open(address + path).close()
        finally:
            app.terminate()


if __name__ == "__main__":
    main()
