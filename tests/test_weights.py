import hashlib
import shutil
import socket
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import httpx2
import huggingface_hub as hub
import pytest
import timm
from safetensors.torch import save

from inspector import InspectorError, Preset, Station, Verdict
from inspector.detection.weights import locate_weights, user_folder
from tests.pictures import QUICK, part

BACKBONE = "test_vit.r160_in1k"
TINY = Preset(backbone=BACKBONE, input_size=64, coreset_size=50)


class Hub:
    """One repository behind the real client, with its HTTP transport and Xet transfer mocked."""

    def __init__(self, cache):
        self.cache, self.commits, self.downloads = cache, {}, 0
        self.corrupts_transfers = False

    def publish(self):
        data = save(timm.create_model(BACKBONE).state_dict())
        self.commits = {f"{len(self.commits):040x}": data} | self.commits
        return hashlib.sha256(data).hexdigest()

    def transfer(self, commit):
        self.downloads += 1
        return self.commits[commit][::-1] if self.corrupts_transfers else self.commits[commit]

    def list_repo_commits(self, repository):
        return [SimpleNamespace(commit_id=commit) for commit in self.commits]

    def handle_request(self, request):
        if "/resolve/" not in request.url.path:
            return httpx2.Response(404)
        revision = request.url.path.split("/")[-2]
        commit = next(iter(self.commits)) if revision == "main" else revision
        if request.method == "GET":
            return httpx2.Response(200, content=self.transfer(commit))
        headers = {
            "X-Repo-Commit": commit,
            "X-Linked-Etag": hashlib.sha256(self.commits[commit]).hexdigest(),
            "X-Linked-Size": str(len(self.commits[commit])),
            "X-Xet-Hash": commit.rjust(64, "a"),  # Shaped like a SHA-256, but not the content's
            "X-Xet-Refresh-Route": "/token",
        }
        return httpx2.Response(200, headers=headers)

    def xet_get(self, *, incomplete_path, xet_file_data, **_):
        incomplete_path.write_bytes(self.transfer(xet_file_data.file_hash[-40:]))


def download_to_cache():
    """As another program that shares the hub's cache would."""
    return Path(hub.hf_hub_download(f"timm/{BACKBONE}", "model.safetensors"))


@pytest.fixture
def attempts(monkeypatch):
    """Every attempt to reach a host, each of which fails."""
    made = []

    def refuse(*arguments, **_):
        made.append(arguments)
        raise OSError("There is no network.")

    monkeypatch.setattr(hub.constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    for method in ("connect", "connect_ex", "sendto"):
        monkeypatch.setattr(socket.socket, method, refuse)
    return made


@pytest.fixture
def new_computer(tmp_path, monkeypatch):
    """Call it to move on to yet another one."""
    home = tmp_path / "home"
    monkeypatch.setattr(hub.constants, "HF_HUB_CACHE", str(home / "hub"))
    monkeypatch.setattr("inspector.detection.weights.user_data_path", lambda name: home / name)
    return lambda: shutil.rmtree(home)


@pytest.fixture
def mock_hub(new_computer, attempts, tmp_path, monkeypatch):
    mock = Hub(tmp_path / "home" / "hub")
    monkeypatch.setattr(hub.constants, "HF_HUB_DISABLE_XET", False)  # The client's default
    monkeypatch.setattr(hub, "list_repo_commits", mock.list_repo_commits)
    monkeypatch.setattr("huggingface_hub.file_download.xet_get", mock.xet_get)
    with httpx2.Client(transport=httpx2.MockTransport(mock.handle_request)) as client:
        monkeypatch.setattr("huggingface_hub.utils._http._GLOBAL_CLIENT", client)
        yield mock


@pytest.fixture
def tiny_workspace(mock_hub, tmp_path, images):
    mock_hub.publish()
    Station(tmp_path / "ws", TINY).teach("washer", images / "more washers", kind="part")
    return tmp_path / "ws"


@pytest.fixture
def exported(run, mock_hub, new_computer, tmp_path):
    mock_hub.publish()
    assert run("weights", "export", tmp_path / "权重 1.zip", "--backbone", BACKBONE)[0] == 0
    new_computer()
    return tmp_path / "权重 1.zip"


def score(workspace):
    return Station(workspace).inspect("washer", part("washer", 1)).score


def test_a_station_with_imported_weights_never_tries_the_network(run, request, tmp_path, images):
    assert run("weights", "export", tmp_path / "weights.zip")[0] == 0
    attempts = request.getfixturevalue("attempts")
    request.getfixturevalue("new_computer")
    assert "no weights on this computer" in run("weights")[1]
    assert run("weights", "import", tmp_path / "weights.zip")[0] == 0
    Station(tmp_path / "ws", QUICK).teach("washer", images / "washers", kind="part")
    station = Station(tmp_path / "ws")
    assert station.inspect("washer", part("washer", 100)).verdict is Verdict.PASS
    assert station.model.manifest.weights_sha256 in run("weights")[1]
    assert run("weights", "fetch", "-w", tmp_path / "ws")[0] == 0
    assert attempts == []
    with pytest.raises(InspectorError, match="`inspector weights import` without"):
        locate_weights(TINY, "0")
    assert attempts


def test_a_newer_download_leaves_a_workspace_its_weights(tiny_workspace, mock_hub):
    before = score(tiny_workspace)
    mock_hub.publish()
    download_to_cache()
    assert (score(tiny_workspace), mock_hub.downloads) == (before, 2)


def test_a_new_computer_gets_the_weights_that_the_hub_has_replaced(
    tiny_workspace, mock_hub, new_computer
):
    before = score(tiny_workspace)
    mock_hub.publish()
    new_computer()
    assert score(tiny_workspace) == before


def test_other_weights_are_refused_until_the_right_ones_are_fetched(
    run, tiny_workspace, mock_hub, new_computer
):
    before = score(tiny_workspace)
    newer = mock_hub.publish()
    new_computer()
    assert newer in run("weights", "fetch", "--backbone", BACKBONE)[1]
    with pytest.raises(InspectorError, match=r"not those .* `inspector weights fetch -w"):
        score(tiny_workspace)
    assert mock_hub.downloads == 2
    assert run("weights", "fetch", "-w", tiny_workspace)[0] == 0
    shutil.rmtree(mock_hub.cache)
    assert (score(tiny_workspace), mock_hub.downloads) == (before, 3)


@pytest.fixture(params=["xet", "http", "no symlinks"])
def cache_layout(request, mock_hub, monkeypatch):
    monkeypatch.setattr(hub.constants, "HF_HUB_DISABLE_XET", request.param == "http")
    monkeypatch.setattr(hub.constants, "HF_HUB_DISABLE_SYMLINKS", request.param == "no symlinks")
    return request.param


def test_sound_weights_are_accepted_in_every_cache_layout(run, mock_hub, cache_layout):
    sha256 = mock_hub.publish()
    assert locate_weights(TINY).sha256 == sha256
    assert (download_to_cache().resolve().name == sha256) == (cache_layout == "http")
    assert "DAMAGED" not in run("weights", "list")[1]
    assert mock_hub.downloads == 1


def test_a_corrupted_copy_in_the_hub_cache_is_downloaded_again(mock_hub, cache_layout):
    sha256 = mock_hub.publish()
    path = download_to_cache()
    path.chmod(0o644)
    flip_a_bit(path)
    assert (locate_weights(TINY).sha256, mock_hub.downloads) == (sha256, 2)


def test_a_corrupted_transfer_is_refused_and_not_used_later(mock_hub, cache_layout):
    sha256 = mock_hub.publish()
    mock_hub.corrupts_transfers = True
    with pytest.raises(InspectorError, match="arrived damaged"):
        locate_weights(TINY)
    mock_hub.corrupts_transfers = False
    assert locate_weights(TINY).sha256 == sha256


def test_the_default_weights_in_the_hub_cache_are_verified_offline(request, tmp_path):
    source = locate_weights(QUICK)
    attempts = request.getfixturevalue("attempts")
    request.getfixturevalue("new_computer")
    snapshot = tmp_path / f"home/hub/models--timm--{QUICK.backbone}/snapshots/{'0' * 40}"
    snapshot.mkdir(parents=True)
    cached = shutil.copyfile(source.path, snapshot / "model.safetensors")
    assert (locate_weights(QUICK).path, attempts) == (cached, [])
    flip_a_bit(cached)
    with pytest.raises(InspectorError, match="could not be downloaded"):
        locate_weights(QUICK)


def test_a_damaged_file_is_named_and_fetched_again(run, mock_hub):
    sha256 = mock_hub.publish()
    locate_weights(TINY).path.write_bytes(b"worn out")
    with pytest.raises(InspectorError, match="is damaged"):
        locate_weights(TINY)
    assert f"DAMAGED: {BACKBONE}" in run("weights", "list")[1]
    run("weights", "fetch", "--backbone", BACKBONE)
    assert locate_weights(TINY).sha256 == sha256
    assert "DAMAGED" not in run("weights", "list")[1]


def truncate(file):
    file.write_bytes(file.read_bytes()[:-100])


def flip_a_bit(file):
    data = bytearray(file.read_bytes())
    data[len(data) // 2] ^= 1
    file.write_bytes(data)


def repack(name=str, content=bytes):
    def spoil(file):
        with ZipFile(file) as packed:
            (member,) = packed.namelist()
            data = packed.read(member)
        with ZipFile(file, "w") as packed:
            packed.writestr(name(member), content(data))

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda file: file.unlink(), "There is no file"),
        (truncate, "is damaged"),
        (flip_a_bit, "is damaged"),
        (repack(content=lambda data: data[:-1]), "do not match their checksum"),
        (repack(name=lambda member: member.replace(BACKBONE, "..")), "was not written by"),
    ],
)
def test_an_unsound_file_is_not_imported(run, exported, spoil, cause):
    spoil(exported)
    code, _, error = run("weights", "import", exported)
    assert (code, error.count("\n")) == (2, 1)
    assert cause in error
    assert not any(path.is_file() for path in user_folder().parent.rglob("*"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("fetch", "--backbone", "no_such_net"), "no model named"),
        (("fetch", "--backbone", BACKBONE, "--checksum", "0" * 12), "has no weights of"),
        (("fetch", "-w", "absent"), "Nothing has been taught"),
        (("fetch", "-w", "absent", "--backbone", BACKBONE), "leave out --backbone"),
        (("export", ".", "--backbone", BACKBONE), "is a folder"),
    ],
)
def test_wrong_use_gets_one_sentence(run, mock_hub, arguments, cause):
    mock_hub.publish()
    code, _, error = run("weights", *arguments)
    assert (code, error.count("\n")) == (2, 1)
    assert cause in error
