# The wheel's build hook fetches Node by itself, so neither stage needs more than Python.
FROM python:3.15-slim AS build
RUN python -m venv /opt/taproom
COPY requirements/run.txt /source/requirements/
RUN /opt/taproom/bin/pip install --no-cache-dir --no-deps -r /source/requirements/run.txt
COPY . /source
RUN /opt/taproom/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.15-slim
RUN useradd --uid 10001 --create-home taproom && install -d -m 700 -o taproom -g taproom /data
COPY --from=build /opt/taproom /opt/taproom
ENV PATH=/opt/taproom/bin:$PATH PYTHONUNBUFFERED=1 TAPROOM_DATA=/data
USER taproom
WORKDIR /home/taproom
RUN python -m games.rules.bots
VOLUME /data
EXPOSE 8000
CMD ["taproom", "serve", "--host", "0.0.0.0"]
