# From the repository's root: docker build --file deploy/Dockerfile --tag arkadia .
FROM python:3.12-slim AS build
COPY . /source
RUN python -m venv --without-pip /opt/arkadia \
    && pip --python /opt/arkadia/bin/python install --no-cache-dir /source

FROM python:3.12-slim
COPY --from=build /opt/arkadia /opt/arkadia
RUN useradd --uid 10001 --no-create-home arkadia && install -d -o arkadia -m 700 /data /state /backups
USER 10001
# XDG_DATA_HOME places the embedded store's backups, and leaves PostgreSQL's off.
ENV PATH=/opt/arkadia/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ARKADIA_HOST=0.0.0.0 \
    ARKADIA_PORT=8000 \
    ARKADIA_DATA=/data \
    ARKADIA_STATE=/state \
    XDG_DATA_HOME=/backups \
    ARKADIA_LOG_FORMAT=json
VOLUME ["/state", "/backups"]
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=20s CMD ["python", "-c", \
    "import os, urllib.request as web; web.urlopen(f'http://127.0.0.1:{os.environ[\"ARKADIA_PORT\"]}/healthz')"]
ENTRYPOINT ["arkadia"]
CMD ["serve"]
