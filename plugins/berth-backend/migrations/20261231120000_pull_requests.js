/** @param {import('knex').Knex} knex */
exports.up = async function up(knex) {
  await knex.schema.createTable('berth_pull_requests', table => {
    table.string('id', 36).primary();
    table.string('cluster').notNullable();
    table.string('namespace').notNullable().comment('Empty for a project');
    table.string('state', 16).notNullable().index();
    table.string('updated_at', 24).notNullable();
    table.text('head').notNullable().comment('JSON');
    table.text('steps').notNullable().comment('JSON');
    table.index(['cluster', 'namespace']);
  });
  await knex.schema.createTable('berth_locks', table => {
    table.text('name').primary();
    table.string('holder', 36).notNullable();
    table.bigInteger('held_until').notNullable();
  });
};

/** @param {import('knex').Knex} knex */
exports.down = async function down(knex) {
  await knex.schema.dropTable('berth_locks');
  await knex.schema.dropTable('berth_pull_requests');
};
