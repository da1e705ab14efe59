FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt '/src[postgres]' \
    && rm -r /src \
    && useradd --uid 10001 --create-home veil \
    && install -d -o veil -g veil /app /app/data

USER veil
WORKDIR /app
# Mount a volume at /app/data to keep SQLite's file. It is not declared here, since Railway refuses to build that.

# The bot touches this file while its shards are connected and its database answers.
ENV HEALTH_FILE=/tmp/healthy
HEALTHCHECK --interval=30s --start-period=2m CMD test -n "$(find "$HEALTH_FILE" -mmin -1)"

CMD ["veil-lead", "run"]
