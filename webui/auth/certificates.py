"""A certificate for each address, made on the spot. It is kept, so that a phone's browser warns only once.

trustme and Werkzeug make one too, but not one that is signed by itself, for an address, and accepted by Apple.
"""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from tabletop.storage.files import write_whole

_LASTS = timedelta(days=390)  # Apple's browsers refuse more than 398 outright
_SLACK = timedelta(days=2)  # for a phone whose clock is wrong


def certificate_for(address: str, folder: Path) -> Path:
    """Return a PEM file with the certificate and its key. Raises `OSError`."""
    path = folder / "certificates" / f"{address}.pem"
    now = datetime.now(UTC)
    with suppress(OSError, ValueError):
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(path)
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if kept.not_valid_before_utc < now < kept.not_valid_after_utc - _SLACK:
            return path
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name.from_rfc4514_string("CN=tableref")
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - _SLACK)
        .not_valid_after(now + _LASTS)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    write_whole(path, certificate.public_bytes(pem) + secret, private=True)
    return path
