"""The certificate that a phone's browser wants before it lends its camera. It is made here, and signs itself."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from companion.store import Codes

_LIFE = timedelta(days=800)
"""Apple refuses more than 825."""
_MARGIN = timedelta(days=2)
"""For a phone whose clock is off."""


def tls_context(codes: Codes, file: str, host: str) -> ssl.SSLContext:
    """The kept certificate serves for as long as it fits, so that a phone is warned only once."""
    name, path = _alternative_name(host), codes.folder / file
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        names = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if name in names and kept.not_valid_after_utc > datetime.now(UTC) + _MARGIN:
            context.load_cert_chain(path)
            return context
    codes.keep(file, _key_and_certificate(name))
    context.load_cert_chain(path)
    return context


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _key_and_certificate(name: x509.GeneralName) -> bytes:
    key, start = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC) - _MARGIN
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Garbage Companion")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number(), start, start + _LIFE)
        .add_extension(x509.SubjectAlternativeName([name]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return private + certificate.public_bytes(pem)
