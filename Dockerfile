FROM python:3.11.14-slim-bookworm

ENV PYTHONUNBUFFERED=1

COPY . /source
RUN pip install --no-cache-dir "/source[all]" && rm -rf /source

# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --create-home --uid 1000 dyetrace && install --directory --owner dyetrace /estate
USER dyetrace
WORKDIR /estate

ENTRYPOINT ["dyetrace"]
CMD ["--help"]
