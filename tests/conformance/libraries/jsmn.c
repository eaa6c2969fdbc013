#include <jsmn.h>
#include <stdio.h>
#include <string.h>

const char *volatile json = "{\"a\": [1, 2.5, {\"b\": null}], \"c\\u00e9\": \"x\\n\"}";

int main(void) {
  jsmn_parser parser;
  jsmntok_t tokens[16];
  jsmn_init(&parser);
  int count = jsmn_parse(&parser, json, strlen(json), tokens, 16);
  for (jsmntok_t *t = tokens; t < tokens + count; t++)
    printf("%d %d %.*s\n", t->type, t->size, t->end - t->start, json + t->start);
}
