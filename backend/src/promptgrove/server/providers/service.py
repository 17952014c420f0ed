import asyncio
import time
from contextlib import suppress

from promptgrove.core.errors import ConflictError, InputError, NotFoundError, did_you_mean
from promptgrove.core.prompting.models import ModelSpec
from promptgrove.llm import catalog
from promptgrove.llm.access import Access
from promptgrove.llm.calls import CallFailed, MemoryLedger, ProviderUnusable, Stopped
from promptgrove.llm.gateway import Gateway
from promptgrove.llm.keys import KeyStore, key_source
from promptgrove.llm.replies import error_text, storable
from promptgrove.llm.transports import local
from promptgrove.llm.transports.base import TransportError
from promptgrove.llm.vendors import VENDORS, Vendor
from promptgrove.server.providers.schemas import (
    ConnectionResult,
    EmbeddedView,
    EndpointView,
    ModelChoice,
    NewEndpoint,
    ProvidersView,
    VendorView,
)
from promptgrove.server.providers.uses import Uses, server_uses
from promptgrove.workspace.folder import Workspace

MAX_ENDPOINTS = 50
LISTING_SECONDS = 3
TEST_SECONDS = 30


def list_providers(workspace: Workspace) -> ProvidersView:
    keys, uses = KeyStore(workspace.home), server_uses(workspace.db)
    return ProvidersView(
        vendors=[_vendor_view(vendor, keys) for vendor in VENDORS.values()],
        endpoints=[_endpoint_view(url, keys, uses) for url in keys.endpoints()],
        embedded=EmbeddedView(
            name=local.EMBEDDED_MODEL,
            available=local.is_available(),
            downloaded=local.is_downloaded(local.EMBEDDED_MODEL),
            context_tokens=local.context_tokens(local.EMBEDDED_MODEL),
        ),
    )


def set_key(workspace: Workspace, vendor_id: str, key: str) -> VendorView:
    vendor, keys = _vendor(vendor_id), KeyStore(workspace.home)
    keys.set(vendor.id, key)
    return _vendor_view(vendor, keys)


def delete_key(workspace: Workspace, vendor_id: str) -> VendorView:
    vendor, keys = _vendor(vendor_id), KeyStore(workspace.home)
    keys.delete(vendor.id)
    return _vendor_view(vendor, keys)


def save_endpoint(workspace: Workspace, new: NewEndpoint) -> EndpointView:
    keys = KeyStore(workspace.home)
    if len({*keys.endpoints(), new.base_url}) > MAX_ENDPOINTS:
        raise InputError(f"At most {MAX_ENDPOINTS} servers can be kept. Remove one first.")
    if key := new.key and new.key.get_secret_value().strip():
        keys.set(new.base_url, key)
    else:
        keys.add_endpoint(new.base_url)
    return _endpoint_view(new.base_url, keys, server_uses(workspace.db))


def remove_endpoint(workspace: Workspace, base_url: str, *, confirm: bool) -> None:
    keys = KeyStore(workspace.home)
    _require_endpoint(base_url, keys)
    if not confirm and keys.get(base_url) and (users := server_uses(workspace.db).of(base_url)):
        raise ConflictError(
            f"{base_url} is used by {users}, and its key would be lost. "
            "To remove it all the same, add confirm=true."
        )
    keys.delete(base_url)


async def endpoint_models(workspace: Workspace, base_url: str) -> list[str]:
    from promptgrove.llm.transports.compatible import CompatibleServer

    keys = KeyStore(workspace.home)
    _require_endpoint(base_url, keys)
    key = keys.get(base_url)
    server = CompatibleServer(base_url, Access(key))
    try:
        return [storable(name) for name in await server.models(LISTING_SECONDS)]
    except TransportError as error:
        raise InputError(f"{base_url} did not list its models. {error_text(error, key)}") from None
    finally:
        await server.close()


async def list_choices(workspace: Workspace) -> list[ModelChoice]:
    """Ready models first: the user's own servers, providers with a key, the embedded model."""
    keys = KeyStore(workspace.home)
    known, *served = await asyncio.gather(
        asyncio.to_thread(_known_choices, keys),
        *(_served_choices(workspace, url) for url in keys.endpoints()),
    )
    choices = [choice for group in (*served, known) for choice in group]
    return sorted(choices, key=lambda choice: not choice.ready)


async def check_connection(workspace: Workspace, spec: ModelSpec) -> ConnectionResult:
    """Make one small call, with the user's other settings, since a provider may refuse those."""
    room = 16 + catalog.thinking_budget(spec)
    small = spec.model_copy(
        update={"max_tokens": room, "retries": 0, "timeout_seconds": TEST_SECONDS}
    )
    deadline = time.monotonic() + TEST_SECONDS
    gateway = Gateway(
        MemoryLedger(),
        keys=KeyStore(workspace.home),
        should_stop=lambda: time.monotonic() > deadline,
    )
    try:
        async with gateway:
            reply = await gateway.complete(small, [{"role": "user", "content": "Say OK."}])
    except (CallFailed, ProviderUnusable) as error:
        return ConnectionResult(ok=False, message=str(error))
    except Stopped:
        message = f"The model was busy or limiting requests for {TEST_SECONDS} s. Try again later."
        return ConnectionResult(ok=False, message=message)
    return ConnectionResult(ok=True, message=f"{spec.name} answered in {reply.latency:.1f} s.")


def _vendor(vendor_id: str) -> Vendor:
    if vendor_id not in VENDORS:
        raise NotFoundError(f"There is no such provider.{did_you_mean(vendor_id, VENDORS)}")
    return VENDORS[vendor_id]


def _require_endpoint(base_url: str, keys: KeyStore) -> None:
    if base_url not in keys.endpoints():
        raise NotFoundError(f"{base_url} has not been added as a server.")


def _vendor_view(vendor: Vendor, keys: KeyStore) -> VendorView:
    priced = [choice for choice in _vendor_choices(vendor, ready=True) if choice.output_price]
    cheapest = min(priced, key=lambda choice: choice.output_price or 0, default=None)
    return VendorView(
        id=vendor.id,
        label=vendor.label,
        key_env=vendor.key_env,
        key_source=key_source(vendor, keys),
        test_model=cheapest.name if cheapest else None,
    )


def _endpoint_view(base_url: str, keys: KeyStore, uses: Uses) -> EndpointView:
    has_key = keys.get(base_url) is not None
    return EndpointView(base_url=base_url, has_key=has_key, used_by=uses.of(base_url))


def _choice(spec: ModelSpec, group: str, *, ready: bool) -> ModelChoice:
    price = catalog.price_of(spec)
    return ModelChoice(
        name=spec.name,
        base_url=spec.base_url,
        group=group,
        ready=ready,
        input_price=round(price.input * 1e6, 6) if price else None,
        output_price=round(price.output * 1e6, 6) if price else None,
    )


def _vendor_choices(vendor: Vendor, *, ready: bool) -> list[ModelChoice]:
    names = catalog.chat_models(vendor.id)
    return [_choice(ModelSpec(name=name), vendor.label, ready=ready) for name in names]


def _known_choices(keys: KeyStore) -> list[ModelChoice]:
    choices = [
        choice
        for vendor in VENDORS.values()
        for choice in _vendor_choices(vendor, ready=key_source(vendor, keys) is not None)
    ]
    embedded = ModelSpec(name=local.EMBEDDED_MODEL)
    return [*choices, _choice(embedded, "Embedded", ready=local.is_available())]


async def _served_choices(workspace: Workspace, base_url: str) -> list[ModelChoice]:
    # One endpoint that is down, or lists nonsense, must not take the picker with it.
    with suppress(InputError, NotFoundError, ValueError):
        return [
            _choice(ModelSpec(name=name, base_url=base_url), base_url, ready=True)
            for name in await endpoint_models(workspace, base_url)
        ]
    return []
