openapi: 3.0.3
info:
  title: Banditlab server
  version: 0.3.0
  description: Splits real users between variants. docs/server.md explains how outcomes count.
servers:
  - url: http://127.0.0.1:8750
security:
  - admin: []
paths:
  /tests:
    get:
      summary: List the tests
      responses:
        "200":
          description: By name
          content:
            application/json:
              schema:
                type: object
                properties:
                  tests: {type: array, items: {$ref: "#/components/schemas/Test"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      summary: Create a test
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Test"}
      responses:
        "201": {$ref: "#/components/responses/Test"}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      summary: Describe a test
      responses:
        "200": {$ref: "#/components/responses/Test"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      summary: Delete a test and its counts. Its users' records go when their retention ends
      responses:
        "200": {description: It is gone}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/variants:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      summary: Add a variant
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Variant"}
      responses:
        "201": {$ref: "#/components/responses/Test"}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/variants/{variant}:
    parameters:
      - $ref: "#/components/parameters/name"
      - {name: variant, in: path, required: true, schema: {type: string}}
    delete:
      summary: Retire a variant, so that no new user gets it
      responses:
        "200": {$ref: "#/components/responses/Test"}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/assignments:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      summary: Get a user's variant, choosing one if they are new
      security: [{traffic: []}, {admin: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [user]
              properties:
                user: {$ref: "#/components/schemas/User"}
                segment: {$ref: "#/components/schemas/Segment"}
      responses:
        "200":
          description: The same variant every time
          content:
            application/json:
              schema:
                type: object
                properties:
                  variant: {type: string}
                  new: {type: boolean, description: Whether this request assigned it}
                  retired: {type: boolean, description: Whether it has been retired since}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/outcomes:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      summary: Report the outcomes of assigned users
      security: [{traffic: []}, {admin: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Outcome"
                - {type: array, items: {$ref: "#/components/schemas/Outcome"}}
      responses:
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/events:
    parameters: [{$ref: "#/components/parameters/name"}]
    post:
      summary: Record users whom you split yourself
      security: [{traffic: []}, {admin: []}]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              oneOf:
                - $ref: "#/components/schemas/Event"
                - {type: array, items: {$ref: "#/components/schemas/Event"}}
      responses:
        "200": {$ref: "#/components/responses/Receipt"}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/results:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      summary: The analysis so far
      responses:
        "200":
          description: The JSON of `banditlab analyze`, with these additions
          content:
            application/json:
              schema:
                type: object
                properties:
                  users: {type: integer, description: Pending ones included}
                  winner: {type: string, nullable: true, description: Null until the stop rule names one}
                  stop: {type: object, nullable: true, description: "`users`, `reason` and `leader`, once the rule has fired"}
                  alerts: {type: array, items: {type: object}, description: As `banditlab simulate` prints them}
                  variants:
                    type: array
                    items:
                      type: object
                      properties:
                        pending: {type: integer, description: Users whose outcome does not count yet}
                        pending_conversions: {type: integer, description: Those of them who have converted}
                        allocation: {type: number, description: The next user's odds of getting it}
                        belief: {type: object, description: "The policy's `alpha`, `beta` and `prob_best`, after forgetting"}
                        retired: {type: boolean}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/counts.csv:
    parameters: [{$ref: "#/components/parameters/name"}]
    get:
      summary: Settled counts by variant, day (UTC) and segment, for the workbench to import
      responses:
        "200":
          description: CSV
          content:
            text/csv:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /tests/{name}/journal:
    parameters:
      - $ref: "#/components/parameters/name"
      - {name: after, in: query, schema: {type: integer, minimum: 0}, description: The `read` of the answer before}
    get:
      summary: The next stretch of the test's journal, which the workbench follows
      responses:
        "200":
          description: There is more while `read` is below `pages`
          content:
            application/json:
              schema:
                type: object
                properties:
                  id: {type: integer, description: It differs if the name has been given to a new test}
                  test: {$ref: "#/components/schemas/Test"}
                  read: {type: integer}
                  pages: {type: integer}
                  follows: {type: integer, description: "The time of the page before `lines`, or 0. If it is not the last `t` that you read, the store was restored: start again"}
                  lines: {type: string}
        default: {$ref: "#/components/responses/Error"}
  /health:
    get:
      summary: Whether the store can be used
      security: []
      responses:
        "200": {description: It can}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      summary: For Prometheus
      responses:
        "200":
          description: The text exposition format
          content:
            text/plain:
              schema: {type: string}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    traffic: {type: http, scheme: bearer, description: "BANDITLAB_TRAFFIC_TOKEN, if set"}
    admin: {type: http, scheme: bearer, description: "BANDITLAB_ADMIN_TOKEN, if set"}
  parameters:
    name: {name: name, in: path, required: true, schema: {type: string}}
  responses:
    Test:
      description: The test as it stands
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Test"}
    Receipt:
      description: What was done. Sent alone and not in a list, an unknown user is a 404 and a conflict or a late outcome a 409
      content:
        application/json:
          schema:
            type: object
            properties:
              recorded: {type: integer}
              duplicates: {type: integer, description: "Known already, and counted once"}
              refused:
                type: array
                items:
                  type: object
                  properties:
                    user: {type: string}
                    reason: {type: string, enum: [unknown, late, conflict]}
    Error:
      description: >-
        400 bad input; 401 no valid token; 403 a foreign Host; 404 no such test, variant, user or path; 405 another method;
        409 it clashes with what is there; 413 over 1 MB; 415 not JSON; 503 the store is down, so send it again.
      content:
        application/json:
          schema:
            type: object
            properties:
              error: {type: string}
  schemas:
    User:
      description: 42 and "42" are the same user
      oneOf: [{type: string, minLength: 1, maxLength: 200}, {type: integer}]
    Segment: {type: string, minLength: 1, maxLength: 200, description: For the analysis; the policy does not use it}
    Outcome:
      type: object
      required: [user, converted]
      properties:
        user: {$ref: "#/components/schemas/User"}
        converted: {type: boolean}
    Event:
      type: object
      required: [user, variant]
      properties:
        user: {$ref: "#/components/schemas/User"}
        variant: {type: string}
        segment: {$ref: "#/components/schemas/Segment"}
        converted: {type: boolean, description: Leave it out while the outcome is not known}
    Variant:
      oneOf:
        - {type: string}
        - type: object
          required: [name]
          properties:
            name: {type: string}
            prior: {description: As in a scenario}
            evidence: {type: object, description: As in a scenario}
            retired: {type: boolean, readOnly: true}
    Test:
      type: object
      required: [name, variants]
      properties:
        name: {type: string, pattern: "^[A-Za-z0-9_-][A-Za-z0-9_.-]{0,63}$"}
        variants: {type: array, minItems: 2, maxItems: 1000, items: {$ref: "#/components/schemas/Variant"}}
        prior: {description: As in a scenario}
        policy: {type: object, description: As in a scenario}
        memory: {type: object, description: As in a scenario}
        stop: {type: object, description: As in a scenario}
        attribution_minutes: {type: number, default: 60, maximum: 129600}
        reports_failures: {type: boolean, default: false}
        retention_days: {type: number, default: 90, maximum: 3650}
        users: {type: integer, readOnly: true}
        stopped: {type: boolean, readOnly: true}
