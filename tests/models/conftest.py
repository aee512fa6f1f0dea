import os

import pytest

from groundcritic.models.entailment.checkpoint import FILES, locate
from groundcritic.types.errors import UnavailableError


@pytest.fixture(scope="session")
def model_folder():
    """Downloads a model if need be, and gives its folder."""

    def folder(name):
        try:
            paths = [locate(name, file) for file in FILES]
        except UnavailableError as error:
            if os.environ.get("CI"):
                raise
            pytest.skip(str(error))
        return paths[0].parent

    return folder
