# One image for a team's API server and its workers. See docs/team-operations.md.
ARG NODE_IMAGE=node:22-bookworm-slim

FROM ${NODE_IMAGE} AS build
WORKDIR /build
COPY package.json package-lock.json .npmrc ./
COPY scripts/no-native-build scripts/no-native-build
# No dependency needs its install script.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# All but the native packages is bundled.
RUN node scripts/build.mjs --no-types && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM ${NODE_IMAGE}
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates git tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node -m 700 /var/lib/sextant /var/cache/sextant /etc/sextant \
  && ln -s /opt/sextant/dist/cli.cjs /usr/local/bin/sextant
COPY --from=build /build/package.json /build/LICENSE /opt/sextant/
COPY --from=build /build/node_modules /opt/sextant/node_modules
COPY --from=build /build/dist /opt/sextant/dist
ENV NODE_ENV=production \
  SEXTANT_DATA_DIR=/var/lib/sextant \
  SEXTANT_CACHE_DIR=/var/cache/sextant \
  SEXTANT_CONFIG_DIR=/etc/sextant \
  SEXTANT_METRICS_PORT=9464
# The user `node`, by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
EXPOSE 4545
# A worker has no other port, so both kinds of process are asked on this one.
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SEXTANT_METRICS_PORT}/ready`).then((answer) => process.exit(answer.ok ? 0 : 1))"]
# tini passes signals on, and reaps what a stopped git leaves behind.
ENTRYPOINT ["tini", "--", "sextant"]
CMD ["serve", "--team", "--host", "0.0.0.0"]
