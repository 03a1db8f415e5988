FROM python:3.12-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md ./
COPY migrations migrations
COPY service service
RUN pip install --no-cache-dir --constraint constraints.txt '.[postgres]' \
    && useradd --create-home --uid 10001 handhold

USER 10001
WORKDIR /home/handhold

EXPOSE 8000
CMD ["handhold", "serve", "--host", "0.0.0.0", "--port", "8000"]
