"""One request to an s3:// address. Credentials and AWS_ENDPOINT_URL are found by boto3, as usual."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from typing import Any

from triptych.config.errors import TriptychError
from triptych.tasks.sources.network.replies import (
    CONNECT_SECONDS,
    USER_AGENT,
    RetryableError,
    StreamedReply,
    Unreachable,
    range_header,
    reply_from,
)

try:
    import boto3
    from botocore import exceptions
    from botocore.config import Config
except ImportError as error:
    raise TriptychError("Reading s3:// addresses needs boto3. Install Triptych with its `cluster` extra.") from error


@contextmanager
def request(url: str, start: int, end: int | None, stall_seconds: float) -> Iterator[StreamedReply]:
    """Make one S3 request for a range of bytes, without retries."""
    bucket, _, key = url[len("s3://") :].partition("/")
    wanted = range_header(start, end)
    try:
        with _get(url, stall_seconds, Bucket=bucket, Key=key, **({"Range": wanted} if wanted else {})) as streamed:
            yield streamed
    except (exceptions.EndpointConnectionError, exceptions.ConnectTimeoutError) as error:
        raise Unreachable("no connection to S3") from error
    except (exceptions.ConnectionError, exceptions.HTTPClientError, exceptions.IncompleteReadError) as error:
        raise RetryableError("the connection broke or stalled") from error
    except exceptions.BotoCoreError as error:
        cause = str(error).splitlines()[0].rstrip(":")
        raise TriptychError(f"Cannot read {url}: {cause}. Check the address and your AWS credentials.") from error


@contextmanager
def _get(url: str, stall_seconds: float, **query: str) -> Iterator[StreamedReply]:
    try:
        reply = _pool(os.getpid(), stall_seconds).get_object(**query)
    except exceptions.ClientError as error:
        reply = error.response
    status, headers = reply["ResponseMetadata"]["HTTPStatusCode"], reply["ResponseMetadata"]["HTTPHeaders"]
    if status == 403:  # S3 asks for fewer requests with 503, and means this one.
        raise TriptychError(f"S3 denied access to {url}. Check your AWS credentials.")
    if "Body" not in reply:
        yield reply_from(status, headers, iter(()))
        return
    with closing(reply["Body"]) as body:
        yield reply_from(status, headers, body.iter_chunks(1 << 18))


@cache
def _pool(process_id: int, stall_seconds: float) -> Any:
    config = Config(
        user_agent_extra=USER_AGENT,
        connect_timeout=CONNECT_SECONDS,
        read_timeout=stall_seconds,
        retries={"total_max_attempts": 1},
        max_pool_connections=64,
    )
    return boto3.Session().client("s3", config=config)
