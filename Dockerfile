FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && rm -r /src \
    && useradd --uid 10001 --create-home veil \
    && install -d -o veil -g veil /app /app/data

USER veil
WORKDIR /app
VOLUME /app/data
CMD ["veil-lead", "run"]
