FROM python:3.11-slim AS build
WORKDIR /source
COPY pyproject.toml constraints.txt LICENSE README.md ./
COPY tussle tussle
RUN python -m venv /opt/tussle \
    && /opt/tussle/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --system --create-home --home-dir /data tussle
COPY --from=build /opt/tussle /opt/tussle
ENV PATH=/opt/tussle/bin:$PATH
USER tussle
WORKDIR /data
EXPOSE 8000
HEALTHCHECK CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
# It needs TUSSLE_API_KEY and TUSSLE_REDIS_URL.
ENTRYPOINT ["tussle"]
CMD ["serve", "--host", "0.0.0.0"]
