"""Configures lit. `./dev test` runs it; by hand: lit --param build=BUILD_FOLDER tests"""

import os
import shlex
import shutil
import site
from pathlib import Path

config = globals()["config"]
lit_config = globals()["lit_config"]
parameters = lit_config.params

tests = Path(__file__).resolve().parent
site.addsitedir(str(tests / "tools"))
from trefoil_format import TrefoilTest, update_compared_file  # noqa: E402

build = Path(parameters.get("build", tests.parent / "build")).resolve()
llvm_tools = (build / "llvm-tools-folder.txt").read_text().strip()

config.name = "trefoil"
config.test_format = TrefoilTest()
lit_config.test_updaters = [update_compared_file]
config.suffixes = [".c", ".k", ".ll", ".scm", ".test"]
config.excludes = ["Inputs", "fuzz", "tools"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "tests")

# Each run starts with an empty cache of its own.
cache = build / "tests" / "cache"
shutil.rmtree(cache, ignore_errors=True)

config.environment.update(
    PATH=os.pathsep.join([str(tests / "tools"), llvm_tools, config.environment["PATH"]]),
    LC_ALL="C",
    XDG_CACHE_HOME=str(cache),
    TREFOIL_VERIFY_IR="1",
    # A report aborts, so that `not` cannot take it for an ordinary failure.
    ASAN_OPTIONS="abort_on_error=1",
    UBSAN_OPTIONS="abort_on_error=1:print_stacktrace=1",
)

# A test that limits memory or counts on a crash says `UNSUPPORTED: instrumented`.
if "instrumented" in parameters:
    config.available_features.update(["instrumented", parameters["instrumented"]])

# `--param aarch64` runs the execution tests under qemu.
if "aarch64" in parameters:
    config.available_features.add("aarch64")

launcher = "under-valgrind " if parameters.get("instrumented") == "valgrind" else ""
config.substitutions += [
    ("%trefoil", launcher + shlex.quote(str(build / "bin" / "trefoil"))),
    ("%cc", launcher + shlex.quote(str(build / "bin" / "trefoil-cc"))),
    ("%built", shlex.quote(str(build))),
    ("%clang", shlex.quote(os.path.join(llvm_tools, "clang"))),
    ("%libtrefoil", shlex.join([f"-I{build}/include", f"-L{build}/lib", f"-Wl,-rpath,{build}/lib",
                                "-ltrefoil"])),
    ("%aarch64", "--target=aarch64-linux-gnu"),
    # qemu takes time over each page that the Scheme runtime reserves.
    ("%qemu", "env TREFOIL_HEAP_LIMIT=1G TREFOIL_STACK_LIMIT=512M qemu-aarch64"),
    ("%hello", shlex.quote(str(tests / "Inputs" / "hello.ll"))),
    # These begin a test in a folder of its own: an empty one, or one that holds the test's parts.
    ("%empty", "rm -rf %t && mkdir -p %t && cd %t"),
    ("%enter", "rm -rf %t && mkdir -p %t && cd %t && split-file %s %t"),
]
