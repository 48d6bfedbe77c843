import runpy

import numba
import pytest
from numba.core.caching import CacheImpl, IndexDataCacheFile

from graph.compiled import compiled


def double(value):
    return 2 * value


def test_a_kernel_runs_where_no_folder_can_hold_its_cache(monkeypatch):
    monkeypatch.setattr(CacheImpl, "_locator_classes", [])
    assert compiled(double)(21) == 42


def define(path, factor):
    path.write_text(f"def scale(value):\n    return {factor} * value\n")
    return compiled(runpy.run_path(str(path), run_name=__name__)["scale"])


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", "")
    return tmp_path / "kernel.py"


def load(path):
    kernel = compiled(runpy.run_path(str(path), run_name=__name__)["scale"])
    return kernel(1), bool(kernel.stats.cache_hits)


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:200], lambda data: data[:900] + bytes(500) + data[1400:]]
)
def test_a_damaged_cache_is_compiled_again_and_mended(source, damage):
    assert define(source, 2)(1) == 2
    assert load(source) == (2, True)
    for file in source.parent.rglob("*.nb?"):
        file.write_bytes(damage(file.read_bytes()))
    assert [load(source), load(source)] == [(2, False), (2, True)]


def test_a_failed_write_never_leaves_an_old_kernel_in_use(source, monkeypatch):
    def full(*_):
        raise OSError("No space left on device")

    assert define(source, 2)(1) == 2
    with monkeypatch.context() as patch:
        patch.setattr(IndexDataCacheFile, "_save_data", full)
        assert define(source, 300)(1) == 300
    assert load(source) == (300, False)
