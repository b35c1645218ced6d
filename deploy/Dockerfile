# In an unpacked release archive:  docker build -f deploy/Dockerfile -t config-translator .
ARG BASE=eclipse-temurin:25-jre
FROM ${BASE}
COPY config-translator /opt/config-translator/
COPY lib/config-translator.jar /opt/config-translator/lib/
# The first invocation creates the AOT cache, which cannot be written at run time on a read-only file system.
RUN ln -s /opt/config-translator/config-translator /usr/local/bin/ \
 && config-translator --version \
 && test -s /opt/config-translator/lib/classes-*.cache \
 && chmod -R a+rX /opt/config-translator
ENV CACHE_DIR=/tmp/config-translator
USER 65532:65532
EXPOSE 8080
ENTRYPOINT ["config-translator"]
