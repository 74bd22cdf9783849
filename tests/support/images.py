"""Building and running the Dockerfile's image with buildah, which needs no engine and no registry.

The base image is a stand-in under the real one's name: a minimal Debian with conda-forge's Python.
"""

import json
import os
import platform
import re
import shutil
import ssl
import subprocess
from pathlib import Path

from tests.support.processes import ROOT
from tests.support.services import Missing

IMAGE = "localhost/taproom"
CERTIFICATES = "/etc/ssl/certs/ca-certificates.crt"


def find_buildah():
    if os.geteuid() or not all(map(shutil.which, ("buildah", "debootstrap", "micromamba"))):
        raise Missing("Building the image needs root, micromamba, and `apt install buildah debootstrap`.")


def _run(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    assert not done.returncode, f"{command[0]} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}"
    return done.stdout.strip()


class Buildah:
    """It keeps its images and containers in that folder."""

    def __init__(self, folder):
        self.folder = folder
        self.command = [
            "buildah",
            "--storage-driver=vfs",
            f"--root={folder}/store",
            f"--runroot={folder}/run",
        ]

    def __call__(self, *arguments):
        return _run(*self.command, *arguments)

    def build(self):
        """Returns the image's configuration."""
        [(base, python)] = set(
            re.findall(r"^FROM (python:([\d.]+)\S*)", (ROOT / "Dockerfile").read_text(), re.M)
        )
        self._make_stand_in(f"docker.io/library/{base}", python)
        self("build", "--isolation=chroot", "--pull-never", f"--tag={IMAGE}", ROOT)
        return json.loads(self("inspect", "--type=image", IMAGE))["OCIv1"]["config"]

    def new_container(self):
        """With none of the image's volumes, since buildah would mount its own over one that it is given."""
        container = self("from", "--pull-never", IMAGE)
        self("config", "--volume=-", container)
        return container

    def new_volume(self, container, path):
        """As Docker's do, it starts as a copy of the image's folder, with the same owner."""
        volume = self.folder / "volume"
        _run("cp", "--archive", self("mount", container) + path, volume)
        return volume

    def _make_stand_in(self, name, python):
        container = self("from", "scratch")
        root = Path(self("mount", container))
        _run("debootstrap", "--variant=minbase", platform.freedesktop_os_release()["VERSION_CODENAME"], root)
        shutil.rmtree(root / "var/cache/apt/archives")
        shutil.rmtree(root / "usr/local")
        place = [f"--prefix={root}/usr/local", "--relocate-prefix=/usr/local", "--always-copy"]
        _run("micromamba", "create", "--yes", "--channel=conda-forge", *place, f"python={python}", "pip")
        # The build must trust whatever this machine trusts, such as a cache of packages.
        (root / CERTIFICATES[1:]).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ssl.get_default_verify_paths().cafile or CERTIFICATES, root / CERTIFICATES[1:])
        trust = [f"--env={each}={CERTIFICATES}" for each in ("PIP_CERT", "NODE_EXTRA_CA_CERTS")]
        self("config", "--env=PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", *trust, container)
        self("commit", "--rm", container, name)
