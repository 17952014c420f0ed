FROM node:22-bookworm-slim AS node

FROM python:3.11-slim-bookworm AS build
# The wheel's build hook runs npm for the page.
COPY --from=node /usr/local/bin/node /usr/local/bin/
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/promptgrove UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
# The dependencies first, so that a change to the source does not install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-cache --no-default-groups --no-install-project
COPY . .
RUN uv sync --frozen --no-cache --no-default-groups --no-editable

FROM python:3.11-slim-bookworm
RUN useradd --uid 10001 --home-dir /data promptgrove \
    && install -d -o promptgrove -m 700 /data
COPY --from=build /opt/promptgrove /opt/promptgrove
ENV PATH=/opt/promptgrove/bin:$PATH PROMPTGROVE_HOME=/data PROMPTGROVE_HOST=0.0.0.0
USER promptgrove
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 3000); c.request('GET', '/api/health'); assert c.getresponse().status == 204"]
CMD ["promptgrove", "serve"]
