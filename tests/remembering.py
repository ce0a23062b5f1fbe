"""Hundreds of stations load the same network, so the tests hand out copies of one."""

import copy
from contextlib import contextmanager
from unittest.mock import patch

from inspector.detection.backbone import Backbone
from tests.pictures import QUICK


@contextmanager
def loading_once():
    load, networks = Backbone._load, {}

    def loaded(backbone, name, weights):
        if (name, backbone.input_size) != (QUICK.backbone, QUICK.input_size):
            return load(backbone, name, weights)
        if backbone.checksum not in networks:
            networks[backbone.checksum] = load(backbone, name, weights)
        return copy.deepcopy(networks[backbone.checksum])

    with patch.object(Backbone, "_load", loaded):
        yield
