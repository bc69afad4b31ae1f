/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('berth_project_requests', table => {
    table.string('id', 36).primary();
    table.text('cluster').notNullable();
    table.text('project').notNullable();
    table.text('project_uid').comment('Of the Paas, once there is one');
    table.text('action').notNullable();
    table.text('state').notNullable();
    table.text('requester').notNullable();
    table.text('owner').notNullable();
    table.integer('revision').notNullable();
    table
      .integer('version')
      .notNullable()
      .comment('Counts writes. Each names the one that it follows');
    table
      .text('open_project')
      .comment('The project while the request is open, and otherwise null');
    table.text('content').notNullable().comment('JSON');
    table.text('history').notNullable().comment('JSON');
    table.string('updated_at', 24).notNullable().comment('ISO 8601, in UTC');

    table.unique(['cluster', 'open_project']);
    table.index(['cluster', 'updated_at']);
    table.index(['cluster', 'state']);
    table.index(['project_uid']);
    table.index(['requester']);
    table.index(['owner']);
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('berth_project_requests');
};
