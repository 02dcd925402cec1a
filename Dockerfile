FROM python:3.12-slim AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY pipeline pipeline
COPY desk desk
COPY flows flows
COPY cli cli
RUN python -m venv /opt/copydesk \
 && /opt/copydesk/bin/pip install --no-cache-dir -c constraints.txt ".[postgres]"

FROM python:3.12-slim
# `check --since` runs git, on a folder that another user may own.
RUN apt-get update && apt-get install -y --no-install-recommends git \
 && rm -rf /var/lib/apt/lists/* \
 && git config --system --add safe.directory /workspace
COPY --from=build /opt/copydesk /opt/copydesk
RUN useradd --create-home --uid 1000 copydesk && install -d -o copydesk /workspace
ENV PATH=/opt/copydesk/bin:$PATH
USER copydesk
WORKDIR /workspace
VOLUME /workspace
EXPOSE 4200 4300
HEALTHCHECK --interval=30s --timeout=10s --start-period=120s \
  CMD ["python", "-P", "-m", "copydesk_flows.serving", "health"]
ENTRYPOINT ["copydesk"]
# This listens beyond loopback, so it needs PREFECT_SERVER_API_AUTH_STRING=user:password.
CMD ["serve", "--host", "0.0.0.0"]
