"""What we rely on in Hydra's private API. Run these before raising its upper bound."""

from hydra.core.global_hydra import GlobalHydra

from slda.config.hydra_loader import load, sweep


def test_the_first_folder_wins_and_no_global_loader_is_claimed(tmp_path):
    for folder, size in {"mine": 1, "ours": 2}.items():
        (tmp_path / folder / "shape").mkdir(parents=True)
        (tmp_path / folder / "shape" / "box.yaml").write_text(f"size: {size}\ncolour: ${{colour}}")
    (tmp_path / "ours" / "root.yaml").write_text("defaults: [slda_defaults, _self_, shape: box]")
    values, chosen = load("root", ["colour=red"], [tmp_path / "mine", tmp_path / "ours"], {"colour": "blue"})
    assert values == {"colour": "red", "shape": {"size": 1, "colour": "red"}}
    assert chosen["shape"] == "box"
    assert not GlobalHydra().is_initialized()


def test_a_sweep_is_the_product_of_its_choices():
    runs = sweep(["inference=gibbs,svi", "seed=0,1", "jobs=1"])
    assert runs == [[f"inference={name}", f"seed={n}", "jobs=1"] for name in ("gibbs", "svi") for n in (0, 1)]
