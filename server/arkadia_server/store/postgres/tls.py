"""TLS to PostgreSQL, with libpq's options and default files."""

import os
import ssl
from dataclasses import dataclass, field
from typing import Self

from arkadia_server.store.interface import StoreError
from arkadia_server.store.postgres.url import Options, malformed, postgresql_folder

MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
SYSTEM = "system"

_VERSIONS = {
    "tlsv1": ssl.TLSVersion.TLSv1,
    "tlsv1.1": ssl.TLSVersion.TLSv1_1,
    "tlsv1.2": ssl.TLSVersion.TLSv1_2,
    "tlsv1.3": ssl.TLSVersion.TLSv1_3,
}
_LIMITS = ("ssl_min_protocol_version", "ssl_max_protocol_version")
_FILES = {
    "sslrootcert": "root.crt",
    "sslcrl": "root.crl",
    "sslcert": "postgresql.crt",
    "sslkey": "postgresql.key",
}


@dataclass(frozen=True, slots=True)
class Tls:
    mode: str
    options: Options = field(repr=False)

    @classmethod
    def take_from(cls, options: Options) -> Self:
        """Removes the options that it reads."""
        names = (*_FILES, *_LIMITS, "sslcrldir", "sslpassword")
        own = {name: value for name in names if (value := options.pop(name, ""))}
        mode = options.pop(
            "sslmode", "verify-full" if own.get("sslrootcert") == SYSTEM else "prefer"
        )
        if mode not in MODES:
            raise malformed(f"sslmode is none of {', '.join(MODES)}")
        if any(own.get(name, "tlsv1").lower() not in _VERSIONS for name in _LIMITS):
            raise malformed("a TLS version is none of TLSv1, TLSv1.1, TLSv1.2, TLSv1.3")
        tls = cls(mode, own)
        tls._refuse_empty_checks()
        return tls

    @property
    def is_required(self) -> bool:
        return MODES.index(self.mode) >= MODES.index("require")

    def context(self) -> ssl.SSLContext:
        """For a mode that requires TLS. It reads the files anew, since certificates are renewed."""
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname = self.mode == "verify-full"
        context.set_alpn_protocols(["postgresql"])
        lowest, highest = (self.options.get(name, "").lower() for name in _LIMITS)
        context.minimum_version = _VERSIONS[lowest or "tlsv1.2"]
        context.maximum_version = _VERSIONS.get(highest, ssl.TLSVersion.MAXIMUM_SUPPORTED)
        try:
            self._load_roots(context)
            if certificate := self._file("sslcert"):
                password = self.options.get("sslpassword", "")  # given none, OpenSSL would prompt
                context.load_cert_chain(certificate, self._file("sslkey"), password)
        except OSError as error:
            files = ", ".join(name for name in _FILES if self._file(name))
            raise OSError(f"cannot read its TLS files ({files}): {error.strerror}") from None
        return context

    def _load_roots(self, context: ssl.SSLContext) -> None:
        root = self._root()
        if root is None:
            context.verify_mode = ssl.CERT_NONE
            return
        if root == SYSTEM:
            context.load_default_certs()
        else:
            context.load_verify_locations(root)
        revoked, folder = self._file("sslcrl"), self.options.get("sslcrldir")
        if revoked or folder:
            context.load_verify_locations(revoked, folder)
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN

    def _root(self) -> str | None:
        return self._file("sslrootcert") or (SYSTEM if self.mode == "verify-full" else None)

    def _file(self, name: str) -> str | None:
        default = postgresql_folder() / _FILES[name]
        return self.options.get(name) or (str(default) if os.access(default, os.R_OK) else None)

    def _refuse_empty_checks(self) -> None:
        root = self._root()
        # Anyone can get some certificate from a public authority, so only its name proves anything.
        if root == SYSTEM and self.mode != "verify-full":
            raise StoreError("The database's sslrootcert=system needs sslmode=verify-full.")
        if root is None and self.mode == "verify-ca":
            raise StoreError(
                "The database's sslmode=verify-ca needs sslrootcert=FILE."
                " For a certificate from a public authority, use sslmode=verify-full."
            )
        if {"sslcrl", "sslcrldir"} & self.options.keys() and not (root and self.is_required):
            raise StoreError(
                "The database's sslcrl or sslcrldir would check nothing: add sslmode=verify-full."
            )
