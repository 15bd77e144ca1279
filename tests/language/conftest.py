import pytest

from language import box


@pytest.fixture(autouse=True, params=["python", "native"])
def backend(request, monkeypatch):
    monkeypatch.setattr(box, "BACKEND", request.param)
    return request.param
