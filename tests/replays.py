"""Replaying a folder and reading its results back."""

import json


def replay(station, product, directory, **options):
    """Return each serial's verdict and reason."""
    output = directory.with_name(f"{directory.name}-results")
    station.replay(product, directory, output, **options)
    units = map(json.loads, (output / "units.jsonl").read_text("utf-8").splitlines())
    return {unit["serial"]: (unit["verdict"], unit["reason"]) for unit in units}


def get_verdicts(results):
    return {serial: verdict for serial, (verdict, _) in results.items()}
